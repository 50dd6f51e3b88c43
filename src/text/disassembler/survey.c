/* The first pass: finds what does not decode, and gives the ids their names. */
#include "binary/shortcuts.h"
#include "text/disassembler/disassembler.h"

/* After a broken length, so many sound instructions in a row show where the next one begins. */
enum { CONVINCING_RUN = 4 };

static bool starts_convincing_run(const Binary *binary, uint32_t at) {
  for (uint32_t i = 0; i < CONVINCING_RUN && at < binary->count; i++) {
    const Inst inst = binary_inst(binary, at);
    if (!opcode_index(inst.opcode) || inst.count < shape_of(inst.opcode)->least_words) return false;
    if (!is_framed(binary, at)) return i > 0 && inst.count > 0 && inst.count < 64; /* cut off */
    at += inst.count;
  }
  return true;
}

static bool add_damage(Disassembler *dis, uint32_t at, Damage damage) {
  uint32_t *number = int_map_at(dis->arena, &dis->damage_numbers, at);
  if (damage.reason)
    damage.reason = arena_copy_text(dis->arena, damage.reason, strlen(damage.reason));
  if (!number || !LIST_ADD(dis->arena, dis->damages, damage)) return false;
  *number = dis->damages.count;
  return true;
}

static bool skip_unframed(Disassembler *dis, uint32_t at, const spvk_error *error) {
  uint32_t end = at + 1;
  while (end < dis->binary.count && !starts_convincing_run(&dis->binary, end)) end++;
  return add_damage(dis, at, (Damage){end - at, 0, error->message});
}

static ALWAYS_INLINE bool define(Disassembler *dis, Inst inst, uint32_t word) {
  Decoder *decoder = &dis->printer.decoder;
  /* The decoder's own message walks the module, which is too slow to do for each of many. */
  if (UNLIKELY(dis->flags & SPVK_DIS_RECOVER) && ids_find(&dis->ids, inst.words[word])->at) {
    set_error(decoder->error, SPVK_CAUSE_ID_DEFINED_TWICE, NO_PLACE,
              "id %u is defined a second time", inst.words[word]);
    return false;
  }
  return define_result(decoder, &dis->ids, inst, word) != NULL;
}

/* Whether a newer grammar might explain the fault. */
static bool is_news(Inst inst, const spvk_error *error) {
  if (error->cause == SPVK_CAUSE_UNKNOWN_ENUMERANT) return true;
  return error->cause == SPVK_CAUSE_UNKNOWN_OPCODE && inst.opcode != OpExtInstImport &&
         inst.opcode != OpSpecConstantOp;
}

static bool recover_instruction(Disassembler *dis, Inst inst, bool decodes,
                                const spvk_error *error) {
  Decoder *decoder = &dis->printer.decoder;
  const uint32_t result_word = shape_of(inst.opcode)->result_word, fault = error->word - inst.at;
  Damage damage = {inst.count, decodes ? inst.count : fault, error->message};
  const bool unknown_set =
      !decodes && error->cause == SPVK_CAUSE_UNKNOWN_OPCODE && decoder->ext_set == SPVK_SET_None;
  if (unknown_set && is_ext_inst(inst.opcode)) damage.reason = "an instruction of an unknown set";
  if (unknown_set && inst.opcode == OpExtInstImport)
    damage.readable_words =
        2 + string_words(binary_string(&dis->binary, inst, 2)) == inst.count ? inst.count : 0;
  else if (!decodes && (fault <= result_word || fault >= inst.count ||
                        error->cause == SPVK_CAUSE_TOO_MANY_WORDS ||
                        (is_ext_inst(inst.opcode) && error->cause == SPVK_CAUSE_OPERAND_CONTEXT)))
    damage.readable_words = 0;
  if (!add_damage(dis, inst.at, damage)) return false;
  /* A broken number type would make its literals unreadable; any other result still counts. */
  if (!decodes && damage.readable_words && result_word && inst.opcode != OpTypeFloat) {
    define(dis, inst, result_word);
    const uint32_t id = inst.words[result_word];
    if (dis->names.binary && !friendly_name(&dis->names, id).length) offer_number(&dis->names, id);
  }
  return true;
}

static COLD bool tolerate(Disassembler *dis, Inst inst, bool decodes, const spvk_error *error) {
  if (dis->arena->failed) return false;
  if (dis->flags & SPVK_DIS_RECOVER) return recover_instruction(dis, inst, decodes, error);
  if (!(dis->flags & SPVK_DIS_HANDLE_UNKNOWN_OPCODES) || !is_news(inst, error)) return false;
  const uint32_t result_word = shape_of(inst.opcode)->result_word;
  if (result_word) {
    Def *def = define_result(&dis->printer.decoder, &dis->ids, inst, result_word);
    if (!def) return false;
    def->opcode = OpNop; /* its id is taken, but nothing may rely on its words */
  }
  return add_damage(dis, inst.at, (Damage){inst.count, 0, NULL});
}

static NO_INLINE bool make_room_for_operands(Disassembler *dis, uint32_t count) {
  dis->operand_capacity = count < 32 ? 64 : 2 * count;
  dis->printer.decoder.operands = ARENA_RAW(dis->arena, spvk_operand, dis->operand_capacity);
  return dis->printer.decoder.operands != NULL;
}

/* Spares most instructions the decoder, which is then left to say what is wrong with the rest. */
static bool is_surely_sound(const Decoder *decoder, Inst inst, const OpcodeShape *shape) {
  uint32_t id_words = shape->id_words;
  if (!is_plain(inst, shape)) {
    const Shortcut shortcut = find_shortcut(decoder, inst);
    if (!shortcut.known) return false;
    id_words |= shortcut.id_words;
  }
  bool has_id_zero = false;
  for (uint32_t word = 1; word < inst.count; word++)
    has_id_zero |= (inst.words[word] == 0) & (id_words >> (word < 31 ? word : 31));
  return !has_id_zero;
}

static bool survey_instruction(Disassembler *dis, Inst inst) {
  Decoder *decoder = &dis->printer.decoder;
  const OpcodeShape *shape = shape_of(inst.opcode);

  if (inst.count > dis->operand_capacity && !make_room_for_operands(dis, inst.count)) return false;
  decoder->ext_set = SPVK_SET_None;
  if (!SHORT_ROUTE(is_surely_sound(decoder, inst, shape)) && !decode_operands(decoder, inst))
    return tolerate(dis, inst, false, decoder->error);
  if (shape->result_word && !define(dis, inst, shape->result_word))
    return tolerate(dis, inst, true, decoder->error);
  if (dis->names.binary) offer_names_of(&dis->names, inst, shape);
  return true;
}

spvk_status survey_module(Disassembler *dis, spvk_error *error) {
  Decoder *decoder = &dis->printer.decoder;
  spvk_error fault;
  decoder->error = &fault;
  bool going = true;
  for (uint32_t at = SPVK_HEADER_WORDS; going && at < dis->binary.count;
       at = offset_after(dis, at)) {
    decoder->number++;
    if (LIKELY(is_framed(&dis->binary, at))) {
      going = survey_instruction(dis, binary_inst(&dis->binary, at));
    } else {
      framing_error(decoder, at);
      going = (dis->flags & SPVK_DIS_RECOVER) && skip_unframed(dis, at, &fault);
    }
  }
  decoder->error = NULL;
  if (dis->arena->failed) return SPVK_OUT_OF_MEMORY;
  if (!going && error) *error = fault;
  return going ? SPVK_OK : SPVK_INVALID;
}
