#define TRIPS 4097
#define LOADS 16

__kernel void latency(__global const uint *restrict next, __global uint *restrict out) {
    uint at = 0;
    #pragma unroll 1
    for (int trip = 0; trip < TRIPS; trip++)
        #pragma unroll
        for (int load = 0; load < LOADS; load++) at = next[at];
    out[0] = at;
}
