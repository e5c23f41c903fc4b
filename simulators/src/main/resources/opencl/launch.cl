__kernel void launch(__global float *restrict out) {
    out[get_global_id(0)] = get_local_id(0) + 1;
}
