/* Each kernel reads 64 words of `in` and writes 64 of `out`, over 16 work-items. Between them they
 * have what the optimizer treats in a way of its own in kernels. */
typedef struct {
  uint first;
  uint rest[3];
} Row;

static uint spoil(Row row, uint by) { /* the row is passed by value */
  row.rest[by % 3] += by;
  row.first *= 3;
  return row.first + row.rest[0] + row.rest[1] + row.rest[2];
}

kernel void by_value(global const uint *in, global uint *out) {
  const size_t i = get_global_id(0);
  Row row = {in[i], {in[i + 1], in[i + 2], in[i + 3]}};
  out[i] = spoil(row, in[i + 4]);
  out[i + 16] = row.first + row.rest[1];
}

static uint find(global const uint *list, uint wanted) {
  for (uint i = 0; i < 32; i++) {
    switch (list[i] & 3) {
    case 0: continue;
    case 1:
      if ((list[i] >> 2 & 7) == wanted) return i;
      break;
    default: wanted = (wanted + 1) & 7;
    }
  }
  return 99;
}

kernel void early_returns(global const uint *in, global uint *out) {
  out[get_global_id(0)] = find(in, in[get_global_id(0)] & 7);
}

kernel void walking_pointers(global const uint *in, global uint *out) {
  const size_t i = get_global_id(0);
  uint list[4] = {1, 2, 3, 4}, other = 5;
  uint *at = &list[1], *either = in[i] & 1 ? &other : &list[3];
  at[in[i] % 3] = in[i + 1];
  *either += 7;
  ((uchar *)list)[1] = 9;
  out[i] = list[0] + 3 * list[1] + 5 * list[2] + 7 * list[3] + 11 * other;
}

static void store_twice(global uint *a, global uint *b) {
  const uint before = *a;
  *b = before + 1;
  *a += before;
}

kernel void aliases(global const uint *in, global uint *out) {
  const size_t i = get_global_id(0);
  out[i] = in[i];
  store_twice(out + i, out + i + (in[i] & 16));
}

kernel void shared_memory(global const uint *in, global uint *out) {
  local uint seen[16];
  const size_t i = get_local_id(0);
  seen[i] = in[i];
  const uint own = seen[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint next = seen[(i + 1) % 16];
  barrier(CLK_LOCAL_MEM_FENCE);
  seen[(i + 5) % 16] = own ^ next;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = seen[i] + own;
}

kernel void strict_floats(global const uint *in, global uint *out) {
  const size_t i = get_global_id(0);
  const float zero = 0, one = 1, big = 12582912, x = i % 4 ? (float)(in[i] % 999) / -7 : INFINITY;
  float whole;
  out[i] = isnan(x * zero) ? 1 : as_uint(x * zero);
  out[i + 16] = as_uint(x * one + big - big);
  out[i + 32] = as_uint(modf(x, &whole)) + as_uint(whole);
}

kernel void vectors(global const uint *in, global uint *out) {
  const size_t i = get_global_id(0);
  uint4 v = vload4(0, in + i);
  short2 narrow = convert_short2(v.wy);
  v.xz = v.yx + (uint2)(3, 0);
  v.w = narrow.x >> 3;
  if (v.x > v.y) v = v.wzyx * 1;
  vstore4(v - (uint4)((ulong)in[i] * in[i + 1] >> 35), i, out);
}
