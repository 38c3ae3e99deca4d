#include "bot/reading/context.hpp"

#include <fmt/format.h>

#include "bot/chat/text.hpp"
#include "bot/reading/tokens/folding.hpp"
#include "bot/wording/notation.hpp"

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

const Catalogue& Context::catalogue() const {
  if (!situation.language.empty()) return catalogues[situation.language];
  return spoken != nullptr ? *spoken : catalogues[situation.fallback_language];
}

std::string Context::quote(Tokens part) const {
  if (part.empty()) return {};
  const std::size_t start = typed_offset(*this, part.front().text.data());
  const auto words = chat::tidy_name(text.substr(start, typed_end(*this, part.back()) - start));
  // A character that folds into several tokens has no typed part for each.
  return words.empty() ? chat::tidy_name(part.front().text) : words;
}

std::string Context::command_for(std::string_view key, const game::Hand& numbers,
                                 int target) const {
  const std::string hand = fmt::format("{} {}", word(key), wording::listed(numbers));
  return target == game::usual_target ? hand : fmt::format("{} = {}", hand, target);
}

std::string_view Context::text_after(const Token& token) const {
  return text.substr(typed_end(*this, token));
}

bool is_padding(const Token& token) {
  return token.is_punctuation() || token.is(Symbol::mention) || token.is("talk.filler") ||
         token.is("game.name");
}

Tokens trimmed(Tokens tokens, bool (*is_spare)(const Token&)) {
  while (!tokens.empty() && is_spare(tokens.front())) tokens = tokens.subspan(1);
  while (!tokens.empty() && is_spare(tokens.back())) tokens = tokens.first(tokens.size() - 1);
  return tokens;
}

}  // namespace bot24::reading
