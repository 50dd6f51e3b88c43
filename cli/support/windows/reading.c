/* Files, folders and terminals on Windows. utf8.manifest makes the narrow functions take UTF-8. */
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "support/files.h"
#include "support/system.h"

const char folder_separators[] = "/\\:";

int standard_input(void) {
  (void)_setmode(_fileno(stdin), _O_BINARY);
  return _fileno(stdin);
}

int open_to_read(const char *path) {
  const int file = _open(path, _O_RDONLY | _O_BINARY);
  if (file < 0 && is_folder(path)) errno = EISDIR;
  return file;
}

ptrdiff_t read_some(int file, void *data, size_t most) {
  return _read(file, data, most > INT_MAX ? INT_MAX : (unsigned)most);
}

void close_file(int file) { _close(file); }

static HANDLE handle_of(int file) { return (HANDLE)_get_osfhandle(file); }

uint64_t size_of_file(int file) {
  LARGE_INTEGER size;
  if (GetFileType(handle_of(file)) != FILE_TYPE_DISK) return 0;
  return GetFileSizeEx(handle_of(file), &size) ? (uint64_t)size.QuadPart : 0;
}

/* _isatty would take NUL for a terminal. */
bool is_terminal(FILE *stream) {
  DWORD mode;
  return GetConsoleMode(handle_of(_fileno(stream)), &mode);
}

/* A console keeps its code page after a program ends. */
static UINT first_code_page;

static void restore_code_page(void) {
  (void)fflush(NULL);
  SetConsoleOutputCP(first_code_page);
}

bool prepare_terminal(FILE *stream) {
  if (!first_code_page && (first_code_page = GetConsoleOutputCP()) &&
      atexit(restore_code_page) == 0)
    SetConsoleOutputCP(CP_UTF8);
  const HANDLE console = handle_of(_fileno(stream));
  DWORD mode;
  return GetConsoleMode(console, &mode) &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool is_folder(const char *path) {
  const DWORD attributes = GetFileAttributesA(path);
  return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

/* The search is wide, because a narrow one has no room for a long name in UTF-8. */
struct Folder {
  HANDLE search;
  WIN32_FIND_DATAW entry;
  bool has_entry;
  char name[3 * MAX_PATH];
};

static HANDLE start_search(const char *path, WIN32_FIND_DATAW *first) {
  const size_t room = strlen(path) + sizeof "\\*";
  wchar_t *pattern = malloc(room * sizeof *pattern);
  HANDLE search = INVALID_HANDLE_VALUE;
  if (pattern && MultiByteToWideChar(CP_ACP, 0, path, -1, pattern, (int)room))
    search = FindFirstFileW(wcscat(pattern, L"\\*"), first);
  free(pattern);
  return search;
}

Folder *open_folder(const char *path) {
  Folder *folder = malloc(sizeof *folder);
  if (!folder) return NULL;
  folder->search = start_search(path, &folder->entry);
  folder->has_entry = folder->search != INVALID_HANDLE_VALUE;
  if (folder->has_entry) return folder;
  free(folder);
  return NULL;
}

static EntrySort sort_of(const WIN32_FIND_DATAW *entry) {
  if (!(entry->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)) return ENTRY_FILE;
  const bool is_link = entry->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
                       IsReparseTagNameSurrogate(entry->dwReserved0);
  return is_link ? ENTRY_OTHER : ENTRY_FOLDER;
}

const char *next_entry(Folder *folder, EntrySort *sort) {
  if (!folder->has_entry) return NULL;
  const bool named = WideCharToMultiByte(CP_ACP, 0, folder->entry.cFileName, -1, folder->name,
                                         sizeof folder->name, NULL, NULL);
  *sort = named ? sort_of(&folder->entry) : ENTRY_OTHER;
  folder->has_entry = FindNextFileW(folder->search, &folder->entry);
  return folder->name;
}

void close_folder(Folder *folder) {
  FindClose(folder->search);
  free(folder);
}
