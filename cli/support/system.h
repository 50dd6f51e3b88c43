/* What the commands need from the operating system. The folders posix/, windows/ and wasi/ provide
 * it, together with write_file and is_terminal of files.h. Paths are in UTF-8. */
#ifndef CLI_SUPPORT_SYSTEM_H
#define CLI_SUPPORT_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* The characters that may end the folder in a path. */
extern const char folder_separators[];

/* Files are read as bytes, with no change to line ends. Failure is -1, with errno set. */
int standard_input(void);
int open_to_read(const char *path);
ptrdiff_t read_some(int file, void *data, size_t most);
void close_file(int file);

/* 0 for what is not a regular file. */
uint64_t size_of_file(int file);

/* Readies a terminal for UTF-8 and colour. False if it cannot show colour. */
bool prepare_terminal(FILE *stream);

typedef enum { ENTRY_OTHER, ENTRY_FILE, ENTRY_FOLDER } EntrySort;
typedef struct Folder Folder;

bool is_folder(const char *path);

/* NULL if it cannot be read. */
Folder *open_folder(const char *path);

/* The next name, good until the next call, or NULL at the end. A link to a folder is ENTRY_OTHER,
 * so that a walk through a loop of them ends. */
const char *next_entry(Folder *folder, EntrySort *sort);
void close_folder(Folder *folder);

typedef struct Lock Lock;
typedef void ThreadBody(void *shared, Lock *lock);

size_t core_count(void);

/* Runs `body` on the caller's thread and on up to `count` - 1 others, all with one lock, and waits
 * for them. `count` is at most MOST_WORKERS. */
void run_on_threads(size_t count, ThreadBody *body, void *shared);
void take_lock(Lock *lock);
void release_lock(Lock *lock);

#endif
