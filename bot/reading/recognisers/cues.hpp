#pragma once

#include "bot/reading/context.hpp"

namespace bot24::reading {

/// A message as its everyday words have it.
class Cues {
 public:
  /// How much that no catalogue knows may stand beside a cue, as `Token::unknown` weighs it. The
  /// more a cue could mean something else, the less.
  enum Tolerance { none = 1, little = 2, some = 5, much = 10 };

  explicit Cues(const Context& context) : phrases_(context.typed), context_(context) {
    for (const Token& token : phrases_) {
      const bool is_in_cue = token.form != Form::digits && token.is("ask");
      if (token.is_number() && token.form != Form::card && !is_in_cue) numbers_.push_back(&token);
      if (!token.is(Symbol::number) && !token.is(Symbol::markup) && token.text.size() > 1)
        unknown_ += token.unknown;
    }
  }

 protected:
  const Token& at(const Token* token, std::ptrdiff_t offset) const {
    return beside(phrases_, *token, offset);
  }

  const Token* find(Sense sense) const { return reading::find(phrases_, sense); }

  bool has(Sense sense, Tolerance tolerance = much) const {
    return unknown_ <= tolerance && find(sense) != nullptr;
  }

  /// Whether "no" or "don't" stands before the cue, in its clause.
  bool is_refused(Sense sense) const {
    const Token* cue = find(sense);
    for (std::ptrdiff_t offset = 0; cue != nullptr && !at(cue, offset).is_punctuation(); --offset) {
      const Token& before = at(cue, offset);
      if (offset < 0 && before.is_any({"ask.hint", "ask.answer", "ask.stuck"})) break;
      if (before.is("ask.not")) return true;
    }
    return false;
  }

  /// The one number of "what about 10?".
  const Token* target() const {
    const Token* found = nullptr;
    for (const Token* number : numbers_) {
      const bool counts = at(number, 1).is("ask.way") || at(number, 1).is("ask.counter") ||
                          at(number, 1).is("ask.step");
      if (counts || at(number, -1).is("ask.ordinal.before") ||
          (number->is_24() && numbers_.size() > 1))
        continue;
      if (number->form != Form::digits && number->form != Form::decimal && number->value == 1)
        continue;
      if (found != nullptr) return nullptr;
      found = number;
    }
    if (found == nullptr) return nullptr;
    return has("ask.target", some) || at(found, -1).is(Symbol::equals) ? found : nullptr;
  }

  Tokens phrases_;
  const Context& context_;
  std::vector<const Token*> numbers_;
  int unknown_ = 0;
};

}  // namespace bot24::reading
