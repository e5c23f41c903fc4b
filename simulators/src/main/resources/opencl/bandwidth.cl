#define LOADS 16
#define STRIDE 1
#define COPY 0

#if COPY
#define OUTPUT VECTOR
#define STORED(v) (v)
#else
#define OUTPUT float
#define STORED(v) SUM(v)
#endif

// A work-group reads one stretch of the input, a row of its own size at a time.
SIZED __kernel void bandwidth(__global const VECTOR *restrict in, __global OUTPUT *restrict out) {
    size_t first = (get_group_id(0) * (GROUP * LOADS) + get_local_id(0)) * STRIDE;
    VECTOR sum = in[first];
    #pragma unroll
    for (int load = 1; load < LOADS; load++) sum += in[first + load * GROUP * STRIDE];
    out[get_global_id(0)] = STORED(sum);
}
