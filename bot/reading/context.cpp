#include "bot/reading/context.hpp"

#include "bot/chat/text.hpp"
#include "bot/reading/folding.hpp"

namespace bot24::reading {
namespace {

std::size_t typed_offset(const Context& context, const char* place) {
  if (context.typed_offsets.empty()) context.typed_offsets = unfolded_sizes(context.text);
  return context.typed_offsets.at(static_cast<std::size_t>(place - context.folded.data()));
}

std::size_t typed_end(const Context& context, const Token& token) {
  return typed_offset(context, token.text.data() + token.text.size());
}

}  // namespace

const std::string& Context::word(std::string_view key) const {
  if (!situation.language.empty()) return catalogues[situation.language].word(key);
  return (spoken != nullptr ? *spoken : catalogues[situation.fallback_language]).word(key);
}

std::string Context::quote(Tokens tokens) const {
  if (tokens.empty()) return {};
  const std::size_t start = typed_offset(*this, tokens.front().text.data());
  const std::string typed =
      chat::tidy_name(text.substr(start, typed_end(*this, tokens.back()) - start));
  // A character that folds into several tokens has no typed part for each.
  return typed.empty() ? chat::tidy_name(tokens.front().text) : typed;
}

bool Context::is_pictured(const Token& number) const {
  return number.is_digits() && number.spaced &&
         typed_offset(*this, number.text.data()) == typed_end(*this, number);
}

std::string_view Context::text_after(const Token& token) const {
  return text.substr(typed_end(*this, token));
}

bool is_padding(const Token& token) {
  return token.is_punctuation() || token.is(Symbol::mention) || token.is("talk.filler") ||
         token.is("game.name");
}

Tokens trimmed(Tokens tokens) {
  while (!tokens.empty() && is_padding(tokens.front())) tokens = tokens.subspan(1);
  while (!tokens.empty() && is_padding(tokens.back())) tokens = tokens.first(tokens.size() - 1);
  return tokens;
}

}  // namespace bot24::reading
