// Each F and I writes a work-item's value to the next row of an output.
#define ITEMS 128
#define ID ((uint)(get_global_id(1) * get_global_size(0) + get_global_id(0)))
#define LOCAL_ID ((int)(get_local_id(1) * get_local_size(0) + get_local_id(0)))
#define F(...) (f[ID] = (__VA_ARGS__), f += ITEMS)
#define I(...) (i[ID] = (__VA_ARGS__), i += ITEMS)
#define KERNEL kernel void test(global float *f, global int *i, global const float *x, global const int *n)
