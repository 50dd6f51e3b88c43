typedef struct node { global struct node *next; int value; } node;

extern global int visits;
extern constant int weights[4];
int total(global node *list);
size_t row(void);

kernel void sum_lists(global node *lists, global int *sums) {
  sums[get_global_id(0)] = total(lists + row()) * weights[visits & 3];
}
