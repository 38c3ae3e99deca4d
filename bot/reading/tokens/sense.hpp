#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <stdexcept>
#include <string_view>

namespace bot24::reading {

/// The keys of the catalogues' words that the reader asks for. A table's key covers all its lists.
// clang-format off
inline constexpr auto sense_keys = std::to_array<std::string_view>({
    "ask", "ask.allow", "ask.answer", "ask.asking", "ask.blank", "ask.cancel", "ask.card",
    "ask.child", "ask.counter", "ask.daily", "ask.day_list", "ask.day_list.also",
    "ask.day_list.but", "ask.day_list.link", "ask.day_list.once", "ask.day_list.sunday",
    "ask.day_list.through", "ask.days", "ask.done", "ask.each", "ask.easier", "ask.evening",
    "ask.every_day", "ask.explain", "ask.fine", "ask.give", "ask.glue", "ask.greeting", "ask.guess",
    "ask.harder", "ask.hint", "ask.instead", "ask.missed", "ask.morning", "ask.must", "ask.not",
    "ask.noun", "ask.noun.brackets", "ask.noun.extras", "ask.noun.fractions", "ask.noun.operation",
    "ask.noun.operation.add", "ask.noun.operation.divide", "ask.noun.operation.multiply",
    "ask.noun.operation.subtract", "ask.noun.order", "ask.noun.powers", "ask.noun.rearranging",
    "ask.noun.whole", "ask.only", "ask.operations.alone", "ask.operations.at_least_once",
    "ask.operations.exception", "ask.operations.include", "ask.order.change", "ask.order.free",
    "ask.order.keep", "ask.ordinal", "ask.ordinal.after", "ask.ordinal.before", "ask.ordinal.other",
    "ask.other", "ask.past", "ask.practice", "ask.print", "ask.puzzle", "ask.question", "ask.quiz",
    "ask.report", "ask.rule", "ask.rule.countdown", "ask.rule.missing_card", "ask.rule.nearest",
    "ask.rule.no_brackets", "ask.rule.no_fractions", "ask.rule.ordered", "ask.rule.subset",
    "ask.rule.unknown", "ask.send", "ask.several", "ask.someone", "ask.step", "ask.stuck",
    "ask.subscription", "ask.target", "ask.tell", "ask.thanks", "ask.tips", "ask.topic", "ask.way",
    "ask.week", "ask.which", "ask.why", "ask.wish", "ask.worth", "ask.wrong", "bracket.close",
    "bracket.either", "bracket.open", "card", "command", "command.answer", "command.challenge", "command.check",
    "command.daily", "command.hint", "command.impossible", "command.name", "command.no_spoilers",
    "command.play", "command.practice", "command.review", "command.solve", "command.standings", "command.steps",
    "command.top", "command.worksheet", "command.yesterday", "exponent", "formula.before_result",
    "formula.factorial", "formula.fraction", "formula.from", "formula.link", "formula.markup",
    "formula.mixed", "formula.nth_power", "formula.power", "formula.result", "formula.results",
    "formula.sum", "formula.take", "formula.then", "formula.under", "formula.verb",
    "formula.verb_last", "game.after_round", "game.call", "game.in_round", "game.name",
    "game.triggers", "hand", "hand.and", "hand.card_counter", "hand.counter", "hand.label",
    "hand.pair", "hand.plural", "hand.point", "hand.suit", "hand.things", "language", "level",
    "listen", "lookalike", "lookalike.plus", "minutes", "number", "operator.divide",
    "operator.equals", "operator.minus", "operator.negative", "operator.other", "operator.plus",
    "operator.power", "operator.times", "option", "option.all", "option.all_day",
    "option.automatic", "option.confirm", "option.date", "option.number", "option.off", "option.on",
    "option.questions", "option.target", "option.today", "option.tomorrow", "option.two_days_ago",
    "option.week", "page", "page.aim", "page.all_operations", "page.between", "page.check",
    "page.choice", "page.count", "page.demand", "page.denial", "page.every", "page.example",
    "page.faces", "page.fill", "page.final", "page.heading", "page.impossible", "page.instead",
    "page.item", "page.leave", "page.mark", "page.missing_card", "page.negatives", "page.numbered",
    "page.numbers", "page.operators", "page.option", "page.or", "page.other_maths",
    "page.other_operations", "page.position", "page.red", "page.retraction", "page.some",
    "page.unit", "page.use", "page.usual", "page.words", "page.worth", "period", "period.am",
    "period.night", "period.pm", "setting", "setting.zone", "talk.article", "talk.filler",
    "talk.neutral", "talk.round", "talk.smiley", "talk.sticker", "talk.to", "target", "target.link",
    "target.source", "target.verb", "time", "time.filler", "time.hour", "time.minute",
    "time.second", "time.until", "zone",
});
// clang-format on

/// One of those keys. It is looked up by the compiler, so a misspelt one does not compile.
struct Sense {
  consteval Sense(const char* key)  // NOLINT(*explicit*): it stands for its key
      : index(static_cast<std::size_t>(std::ranges::find(sense_keys, key) - sense_keys.begin())) {
    if (index == sense_keys.size()) throw std::invalid_argument("no such sense");
  }

  std::size_t index;
};

using Senses = std::bitset<sense_keys.size()>;

}  // namespace bot24::reading
