#define TRIPS 4
#define PATHS 2
#define NEIGHBOURS 1

SIZED __kernel void divergence(__global float *restrict out, SCALAR a, SCALAR b) {
    VECTOR x[CHAINS], y[CHAINS];
    start(x, y, a);
    uint own = (uint)get_local_id(0) / NEIGHBOURS % PATHS;
    #pragma unroll
    for (int path = 0; path < PATHS; path++) {
        if (own == path) {
            // A factor of its own, or a compiler would merge the paths.
            VECTOR factor = (VECTOR)((SCALAR)(INTEGER ? 2 * path + 8 : (path + 16) / 256.0f));
            #pragma unroll 1
            for (int trip = 0; trip < TRIPS; trip++) advance(x, y, factor, INTEGER ? factor : (VECTOR)(b));
        }
    }
    float sum = total(y);
    out[get_global_id(0)] = sum;
}
