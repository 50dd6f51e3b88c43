/* What writing into a folder needs from the operating system. posix/ and windows/ provide it. */
#ifndef CLI_SUPPORT_PATHS_H
#define CLI_SUPPORT_PATHS_H

/* A link is PATH_OTHER, whatever it leads to. */
typedef enum { PATH_ABSENT, PATH_FILE, PATH_FOLDER, PATH_OTHER } PathSort;

PathSort sort_of_path(const char *path);

/* Makes one folder. Gives 0, or an errno value. */
int make_folder(const char *path);

#endif
