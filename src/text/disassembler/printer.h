/* Writes instructions as text. When memory runs out it writes less, and the text's arena says so.
 */
#ifndef TEXT_DISASSEMBLER_PRINTER_H
#define TEXT_DISASSEMBLER_PRINTER_H

#include "binary/decode.h"
#include "text/disassembler/friendly_names.h"
#include "text/instruction_text.h"

#define COLOR_RESET "\033[0m"
#define COLOR_GREY "\033[1;30m"
#define COLOR_RED "\033[31m"
#define COLOR_GREEN "\033[32m"
#define COLOR_YELLOW "\033[33m"
#define COLOR_BLUE "\033[34m"

enum { OPCODE_COLUMN = 15 };

typedef struct {
  Text *text;
  Decoder decoder; /* with room for the operands of any instruction that is printed */
  const FriendlyNames *names;
  IdNamer namer;   /* if there is one, it replaces `names` */
  uint32_t indent; /* OPCODE_COLUMN or 0 */
  uint32_t limit;  /* printing stops soon after the text gets longer than this */
  bool color;
  bool lossless; /* a literal that would not read back the same is shown as raw words */
} Printer;

static inline bool must_stop(const Printer *printer) {
  return printer->text->drained + printer->text->length > printer->limit || printer->text->stopped;
}

void print_color(Printer *printer, const char *color);
void print_id_name(Printer *printer, uint32_t id); /* with no % */

/* The indent, any result id, `nesting` spaces and the opcode. */
void print_start(Printer *printer, Inst inst, uint32_t nesting);

/* Each operand in the decoder from `first` on, with a space before it. False if it had to give the
 * rest of the instruction as raw words. */
bool print_operands(Printer *printer, Inst inst, uint32_t first);

/* All of an instruction that decodes, with no line end. */
void print_instruction(Printer *printer, Inst inst, uint32_t nesting);

/* The words from `first` on, each after a space and a "!". */
void print_raw_words(Printer *printer, Inst inst, uint32_t first);

/* OpUnknown, whatever length the first word states. */
void print_unknown(Printer *printer, const uint32_t *words, uint32_t count);

#endif
