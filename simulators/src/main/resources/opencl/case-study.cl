#define CHAINS 1
#define VECTORS 4096
#define TILED 0

typedef struct { SCALAR x, y, z; } Position;
typedef struct { VECTOR x, y, z; } Pull;

// 19 operations for each pair of bodies: three subtractions, six multiply-adds, three products and a root.
// Each step is done for all of a work-item's bodies, so that neighbouring instructions are independent.
#define EACH _Pragma("unroll") for (int c = 0; c < CHAINS; c++)
static inline void attract(const Position *own, Pull *pull, VECTOR x, VECTOR y, VECTOR z, VECTOR mass) {
    VECTOR dx[CHAINS], dy[CHAINS], dz[CHAINS], inverse[CHAINS], scale[CHAINS];
    EACH dx[c] = x - own[c].x;
    EACH dy[c] = y - own[c].y;
    EACH dz[c] = z - own[c].z;
    EACH inverse[c] = mad(dx[c], dx[c], (VECTOR)(0.25f));
    EACH inverse[c] = mad(dy[c], dy[c], inverse[c]);
    EACH inverse[c] = mad(dz[c], dz[c], inverse[c]);
    EACH inverse[c] = rsqrt(inverse[c]);
    EACH scale[c] = mass * inverse[c];
    EACH inverse[c] *= inverse[c];
    EACH scale[c] *= inverse[c];
    EACH pull[c].x = mad(dx[c], scale[c], pull[c].x);
    EACH pull[c].y = mad(dy[c], scale[c], pull[c].y);
    EACH pull[c].z = mad(dz[c], scale[c], pull[c].z);
}

// The bodies are stored as all x, then all y, all z and all masses.
SIZED __kernel void n_body(
        __global const VECTOR *restrict others, __global const SCALAR *restrict bodies, __global float *restrict out) {
    int item = get_local_id(0);
    Position own[CHAINS];
    Pull pull[CHAINS];
    EACH {
        own[c].x = bodies[item + GROUP * c];
        own[c].y = bodies[item + GROUP * (CHAINS + c)];
        own[c].z = bodies[item + GROUP * (2 * CHAINS + c)];
        pull[c].x = pull[c].y = pull[c].z = (VECTOR)(0);
    }
#if TILED
    __local VECTOR tile[4][GROUP];
    #pragma unroll 1
    for (int first = 0; first < VECTORS; first += GROUP) {
        #pragma unroll
        for (int field = 0; field < 4; field++) tile[field][item] = others[field * VECTORS + first + item];
        barrier(CLK_LOCAL_MEM_FENCE);
        #pragma unroll 1
        for (int j = 0; j < GROUP; j++) attract(own, pull, tile[0][j], tile[1][j], tile[2][j], tile[3][j]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#else
    #pragma unroll 1
    for (int j = 0; j < VECTORS; j++)
        attract(own, pull, others[j], others[VECTORS + j], others[2 * VECTORS + j], others[3 * VECTORS + j]);
#endif
    size_t first = get_group_id(0) * (3 * CHAINS * GROUP) + item;
    EACH {
        out[first + GROUP * c] = SUM(pull[c].x);
        out[first + GROUP * (CHAINS + c)] = SUM(pull[c].y);
        out[first + GROUP * (2 * CHAINS + c)] = SUM(pull[c].z);
    }
}
