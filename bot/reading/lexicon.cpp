#include "bot/reading/lexicon.hpp"

#include <algorithm>

#include "bot/reading/folding.hpp"

namespace bot24::reading {
namespace {

char small(char byte) { return is_capital(byte) ? static_cast<char>(byte - 'A' + 'a') : byte; }

bool can_end_at(std::string_view text, std::size_t end) {
  if (end == text.size()) return true;
  if (is_digit(text[end - 1]) && is_digit(text[end])) return false;
  const std::size_t last = chat::start_of_character(text, end - 1);
  return word_size(text.substr(last)) <= end - last;
}

/// What calls the bot also names the game.
std::vector<std::string> senses_under(const std::string& key) {
  if (key == "game.triggers" || key == "game.call") return {"game.name", "game.call"};
  return {key};
}

bool belongs_to(Lexicon::Part part, std::string_view sense) {
  const bool is_shared = sense.starts_with("number.") || sense.starts_with("level.") ||
                         sense == "game.name" || sense == "talk.smiley" || sense == "talk.sticker";
  return is_shared || sense.starts_with("ask.") == (part == Lexicon::Part::phrases);
}

}  // namespace

bool Word::is(std::string_view sense) const {
  return std::ranges::find(senses, sense) != senses.end();
}

std::string_view Word::member_of(std::string_view group) const {
  for (const std::string_view sense : senses) {
    if (sense.size() > group.size() && sense[group.size()] == '.' && sense.starts_with(group)) {
      return sense.substr(group.size() + 1);
    }
  }
  return {};
}

Lexicon::Lexicon(const Catalogues& catalogues, Part part) {
  for (const Catalogue& catalogue : catalogues.all()) {
    add(catalogue.language(), "language." + catalogue.language(), catalogue);
    for (const auto& [sense, spellings] : catalogue.words()) {
      if (sense == "alphabet") {
        alphabets_.push_back({chat::first_character(spellings.front()).code,
                              chat::first_character(spellings.back()).code, &catalogue});
        continue;
      }
      for (const std::string& meant : senses_under(sense)) {
        if (!belongs_to(part, meant)) continue;
        for (const std::string& spelling : spellings) {
          std::string folded = fold(spelling);
          add(folded, meant, catalogue);
          if (std::erase(folded, ' ') > 0) add(folded, meant, catalogue);
        }
      }
    }
  }
}

void Lexicon::add(std::string_view spelling, const std::string& sense, const Catalogue& catalogue) {
  Node node = root;
  for (const char byte : spelling) {
    const auto unused = static_cast<Node>(next_.size() + 1);
    node = next_.try_emplace({node, small(byte)}, unused).first->second;
  }
  Word& word = words_[node];
  if (word.catalogue == nullptr) word.catalogue = &catalogue;
  if (!word.is(sense)) word.senses.push_back(sense);
}

Lexicon::Match Lexicon::longest_word(std::string_view text) const {
  Match longest;
  Node node = root;
  for (std::size_t size = 1; size <= text.size(); ++size) {
    if (size > 1 && text[size - 1] == ' ' && text[size - 2] == ' ') continue;
    const auto next = next_.find({node, small(text[size - 1])});
    if (next == next_.end()) break;
    node = next->second;
    const auto word = words_.find(node);
    if (word != words_.end() && can_end_at(text, size)) longest = {&word->second, size};
  }
  return longest;
}

const Catalogue* Lexicon::catalogue_with(char32_t letter) const {
  if (letter < 0x80) letter = static_cast<char32_t>(small(static_cast<char>(letter)));
  for (const auto& [first, last, catalogue] : alphabets_) {
    if (letter >= first && letter <= last) return catalogue;
  }
  return nullptr;
}

std::size_t word_size(std::string_view text) {
  std::size_t size = 0;
  while (true) {
    const std::size_t apostrophe = size > 0 && text.substr(size).starts_with('\'') ? 1 : 0;
    const chat::Character letter = chat::first_character(text.substr(size + apostrophe));
    if (!is_alphabetic(letter.code)) return size;
    size += apostrophe + letter.size;
  }
}

}  // namespace bot24::reading
