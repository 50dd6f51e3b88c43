typedef struct item { global struct item *next; int value; } item;

global int visits = 0;
constant int weights[4] = {1, 2, 4, 8};

size_t row(void) { return get_global_id(1); }

int total(global item *list) {
  int sum = 0;
  for (; list; list = list->next, visits++) sum += list->value;
  return sum;
}
