#define CHAINS 1
#define INTEGER 0
#define STEPS 256
#define RUN 1

// A chain is a pair that Minsky's circle algorithm turns: x += a y, then y -= a x. So it keeps two values live, as
// clpeak's chain does, but stays finite, and every step shows in the output. Integers wrap, so they take the product
// of the pair plus an even number, which keeps odd values odd and distinct.
#define TURN0(n, x, y, a, b) if ((n) % 2 == 0) x = mad(y, a, x); else y = mad(x, b, y)
#define TURN1(n, x, y, a, b) if ((n) % 2 == 0) x = x * y + b; else y = x * y + b
#define STEP JOIN(TURN, INTEGER)

// Every component starts from a value of its own, so that no two can share work.
#define RAMP1 0
#define RAMP2 0, 1
#define RAMP4 0, 1, 2, 3
#define RAMP8 RAMP4, 4, 5, 6, 7
#define RAMP16 RAMP8, 8, 9, 10, 11, 12, 13, 14, 15
#define SCALE(S, integer) (S)(integer ? 1.0f : 1.0f / 64)
#define SEED(S, V, integer, chain) (((V)(JOIN(RAMP, WIDTH)) + (S)((chain) * WIDTH)) * SCALE(S, integer) \
    + (S)((uint)get_local_id(0) % 32) * SCALE(S, integer))

static inline void start(VECTOR *x, VECTOR *y, SCALAR a) {
    #pragma unroll
    for (int c = 0; c < CHAINS; c++) {
        x[c] = (VECTOR)(a);
        y[c] = SEED(SCALAR, VECTOR, INTEGER, c);
    }
}

// STEPS of every chain, the chains taking turns in runs of RUN.
static inline void advance(VECTOR *x, VECTOR *y, VECTOR a, VECTOR b) {
    #pragma unroll
    for (int first = 0; first < STEPS; first += RUN)
        #pragma unroll
        for (int c = 0; c < CHAINS; c++)
            #pragma unroll
            for (int n = first; n < first + RUN; n++)
                if (n < STEPS) { STEP(n, x[c], y[c], a, b); }
}

// Storing the sum of all chains keeps each from being dead code.
static inline float total(VECTOR *y) {
    VECTOR sum = y[0];
    #pragma unroll
    for (int c = 1; c < CHAINS; c++) sum += y[c];
    return SUM(sum);
}

