// The entry points, one for each stage. A launch does the tasks from `first` to `end`.

#define STAGE_ARGUMENTS                                                                                              \
  constant Method *method, global const Plane *planes, global float *light, global float *smooth, global int *books, \
      global int *queue, global int *queued, global float *scratch, int first, int end, int round, int turn

// There are only as many groups as the device can run at once, each with a scratch of its own, and they share out the
// tasks.
#define IN_GROUPS __attribute__((reqd_work_group_size(ITEMS_PER_GROUP, 1, 1)))
#define BATCH_OF_THIS_GROUP \
  local Shared shared;      \
  const Batch batch = {     \
      method, planes, light, smooth, books, queue, queued, scratch + get_group_id(0) * SCRATCH_FLOATS, &shared}
#define FOR_EACH_TASK_OF_THIS_GROUP \
  BATCH_OF_THIS_GROUP;              \
  for (int task = first + (int)get_group_id(0); task < end; task += (int)get_num_groups(0))

#define FOR_THE_TASK_OF_THIS_ITEM                                                        \
  const Batch batch = {method, planes, light, smooth, books, queue, queued, scratch, 0}; \
  const int task = first + (int)get_global_id(0);                                        \
  if (task < end)

/// Mesa's software device silently ends all of a work-item's loops once it has gone round 65,535 times. This one then
/// leaves a count behind those of the turns, and the host refuses the results.
INLINE void checkLoops(global int* queued) {
#if MAY_CUT_LOOPS
  for (int i = 0; i <= (int)get_num_groups(1); ++i) atomic_add(queued + kRounds * kTurns + 1, i == 0 ? 1 : -1);
#endif
}

IN_GROUPS kernel void steadyPlanes(STAGE_ARGUMENTS, global const uchar* frames, int frameBytes) {
  FOR_EACH_TASK_OF_THIS_GROUP {
    const int plane = task / method->height;
    steadyTask(&batch, task, frames + (size_t)plane * frameBytes, method->width);
  }
}

IN_GROUPS kernel void smoothPlanes(STAGE_ARGUMENTS) {
  FOR_EACH_TASK_OF_THIS_GROUP smoothTask(&batch, task);
}

IN_GROUPS kernel void surveyPixels(STAGE_ARGUMENTS) {
  FOR_EACH_TASK_OF_THIS_GROUP surveyTask(&batch, task);
}

IN_GROUPS kernel void scoreBands(STAGE_ARGUMENTS) {
  FOR_EACH_TASK_OF_THIS_GROUP scoreTask(&batch, task, round);
  checkLoops(queued);
}

/// One turn may take a hundred times as long as another, so a group that is free draws a ticket for the next. The last
/// ticket of a launch leaves the counter at 0 again.
IN_GROUPS kernel void takeTurns(STAGE_ARGUMENTS, int maySplit, global int* tickets) {
  BATCH_OF_THIS_GROUP;
  local int ticket;
  const int tasks = min(end, queued[turn]) - first;
  for (int task = (int)get_group_id(0); task < tasks; task = (int)get_num_groups(0) + ticket) {
    turnTask(&batch, first + task, turn, maySplit != 0);
    meet();
    if (IS_LEADER) ticket = atomic_inc(tickets);
    if (IS_LEADER && ticket == tasks - 1) atomic_xchg(tickets, 0);
    meet();
  }
  checkLoops(queued);
}

IN_GROUPS kernel void finishLives(STAGE_ARGUMENTS, global FinishedLife* results) {
  FOR_EACH_TASK_OF_THIS_GROUP finishTask(&batch, task, results);
  checkLoops(queued);
}

kernel void clearCells(STAGE_ARGUMENTS) {
  FOR_THE_TASK_OF_THIS_ITEM clearTask(&batch, task);
}

kernel void proposeLives(STAGE_ARGUMENTS) {
  FOR_THE_TASK_OF_THIS_ITEM proposeTask(&batch, task, round, turn);
  checkLoops(queued);
}

kernel void settleBids(STAGE_ARGUMENTS, int isLast) {
  FOR_THE_TASK_OF_THIS_ITEM settleTask(&batch, task, round, turn, isLast != 0);
  checkLoops(queued);
}
