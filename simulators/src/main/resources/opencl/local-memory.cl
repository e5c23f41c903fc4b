#define LENGTH 2048
#define STRIDE 1
#define TRIPS 64
#define LOADS 8

SIZED __kernel void local_memory(__global const VECTOR *restrict in, __global float *restrict out) {
    // Volatile, or a compiler would lift the loads out of the loop that is there to time them.
    volatile __local VECTOR tile[LENGTH];
    uint item = get_local_id(0);
    for (uint at = item; at < LENGTH; at += GROUP) tile[at] = in[at];
    barrier(CLK_LOCAL_MEM_FENCE);
    VECTOR sum = (VECTOR)(0);
    #pragma unroll 1
    for (int trip = 0; trip < TRIPS; trip++)
        #pragma unroll
        for (int load = 0; load < LOADS; load++) sum += tile[(item * STRIDE + load) % LENGTH];
    out[get_global_id(0)] = SUM(sum);
}
