#define SCALAR float
#define VECTOR float
#define WIDTH 1
#define GROUP 256

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)
#define SIZED __attribute__((reqd_work_group_size(GROUP, 1, 1)))

// The sum of a vector's components.
#define SUM1(v) (v)
#define SUM2(v) ((v).lo + (v).hi)
#define SUM4(v) (SUM2((v).lo) + SUM2((v).hi))
#define SUM8(v) (SUM4((v).lo) + SUM4((v).hi))
#define SUM16(v) (SUM8((v).lo) + SUM8((v).hi))
#define SUM(v) JOIN(SUM, WIDTH)(v)

