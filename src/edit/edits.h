/* The edits, each of which has a row in the table of edit.c. */
#ifndef EDIT_EDITS_H
#define EDIT_EDITS_H

#include "ir/job.h"

/* `argument` has passed the row's check, or is NULL. A failure is reported with job_error. */
typedef void Edit(Job *job, const char *argument);

Edit strip_debug;

#endif
