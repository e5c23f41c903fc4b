#define ALL4(v) ((v).x + 2 * (v).y + 3 * (v).z + 5 * (v).w)

KERNEL {
    float4 a = vload4(ID, x), b = (float4)(a.zw, 1, x[ID]);
    int4 m = vload4(ID, n) >> 8;
    F(ALL4(a * b + 2 - a.wzyx / 4));
    b.xz = a.yy;
    b.hi.y += 3;
    F(ALL4(-b));
    float8 wide = (float8)(a, b);
    float16 wider = (float16)(wide.odd, wide.even, wide);
    F(wider.sA + 2 * wider.s3 + ALL4(wider.hi.lo) + ALL4(wider.s0f7c));
    F(dot(a, b) + length(a.xyz) + distance(a, b) + ALL4(normalize(b)));
    F(ALL4(cross(a, b)) + cross(a.xyz, b.wzy).y);
    F(ALL4(a > b ? a : b * 2) + ALL4(select(a, b, m)));
    F(ALL4(fmax(a, 0.5f)) + ALL4(clamp(a, b - 1, b + 1)) + ALL4(convert_float4(m & 15)));
    F(a[ID % 4] + sizeof(float3));
    I(ALL4(a < b) + 16 * ALL4(!m) + 256 * ALL4(m && m.yzwx > 0));
    I(any(a > 3) + 2 * all(a < 3) + ALL4(m % 7) + ALL4(~m >> (int4)(1, 2, 3, 36)));
    uchar4 bytes = as_uchar4(n[ID]);
    bytes += (uchar4)(200);
    I(ALL4(bytes) + as_int(bytes.wzyx));
    I(ALL4(convert_uchar4_sat(m)) + (int)(as_long(m.lo) >> 20) + as_short8(m).s5);
}
