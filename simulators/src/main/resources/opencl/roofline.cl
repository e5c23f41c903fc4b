#define LOADS 8
#define TRIPS 0
#define LAST_STEPS 128

SIZED __kernel void roofline(__global const VECTOR *restrict in, __global float *restrict out, SCALAR a, SCALAR b) {
    size_t first = get_group_id(0) * (GROUP * LOADS) + get_local_id(0);
    VECTOR x[CHAINS], y[CHAINS];
    start(x, y, a);
    #pragma unroll
    for (int load = 0; load < LOADS; load++) y[0] += in[first + load * GROUP];
    #pragma unroll 1
    for (int trip = 0; trip < TRIPS; trip++) advance(x, y, (VECTOR)(a), (VECTOR)(b));
    #pragma unroll
    for (int n = 0; n < LAST_STEPS; n++)
        #pragma unroll
        for (int c = 0; c < CHAINS; c++) { STEP(n, x[c], y[c], (VECTOR)(a), (VECTOR)(b)); }
    float sum = total(y);
    out[get_global_id(0)] = sum;
}
