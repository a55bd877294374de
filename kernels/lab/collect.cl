// Runs after a student's kernel, and turns its marks into a list (stream compaction). Framepeak's own kernels also end
// with a list, so a race compares the same job. It leaves the marks as zeros for the next launch.

/// One work-item for 16 marks. `list[0]` counts all marks, and the first `room` of them follow it, in any order.
kernel void collect(global uint4* marks, uint items, uint firstPlace, global uint* list, uint room) {
  const uint item = get_global_id(0);
  if (item >= items) return;
  const uint4 sixteen = marks[item];
  if ((sixteen.x | sixteen.y | sixteen.z | sixteen.w) == 0) return;

  global const uchar* bytes = (global const uchar*)(marks + item);
  uint count = 0;
  for (int i = 0; i < 16; ++i) count += bytes[i] != 0;
  uint last = atomic_add(list, count);
  for (int i = 0; i < 16; ++i) {
    if (bytes[i] != 0 && ++last <= room) list[last] = firstPlace + 16 * item + i;
  }
  marks[item] = 0;
}
