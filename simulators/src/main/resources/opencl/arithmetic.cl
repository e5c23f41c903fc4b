#define TRIPS 8

SIZED __kernel void arithmetic(__global float *restrict out, SCALAR a, SCALAR b) {
    VECTOR x[CHAINS], y[CHAINS];
    start(x, y, a);
    #pragma unroll 1
    for (int trip = 0; trip < TRIPS; trip++) advance(x, y, (VECTOR)(a), (VECTOR)(b));
    float sum = total(y);
    out[get_global_id(0)] = sum;
}
