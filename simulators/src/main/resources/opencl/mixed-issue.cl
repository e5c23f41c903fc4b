#define TRIPS 4
#define SECOND_SCALAR uint
#define SECOND_VECTOR uint
#define SECOND_INTEGER 1

SIZED __kernel void mixed_issue(__global float *restrict out, SCALAR a, SCALAR b, SECOND_SCALAR p, SECOND_SCALAR q) {
    VECTOR x[CHAINS], y[CHAINS];
    SECOND_VECTOR u[CHAINS], v[CHAINS];
    start(x, y, a);
    #pragma unroll
    for (int c = 0; c < CHAINS; c++) {
        u[c] = (SECOND_VECTOR)(p);
        v[c] = SEED(SECOND_SCALAR, SECOND_VECTOR, SECOND_INTEGER, c);
    }
    #pragma unroll 1
    for (int trip = 0; trip < TRIPS; trip++)
        #pragma unroll
        for (int n = 0; n < STEPS; n++)
            #pragma unroll
            for (int c = 0; c < CHAINS; c++) {
                STEP(n, x[c], y[c], (VECTOR)(a), (VECTOR)(b));
                JOIN(TURN, SECOND_INTEGER)(n, u[c], v[c], (SECOND_VECTOR)(p), (SECOND_VECTOR)(q));
            }
    #pragma unroll
    for (int c = 1; c < CHAINS; c++) v[0] += v[c];
    float first = total(y), second = SUM(v[0]);
    size_t row = 2 * GROUP * get_group_id(0) + get_local_id(0);
    out[row] = first;
    out[row + GROUP] = second;
}
