#include "bot/reading/tokens/lexicon.hpp"

#include "bot/reading/tokens/folding.hpp"

namespace bot24::reading {
namespace {

char small(char byte) { return is_capital(byte) ? static_cast<char>(byte - 'A' + 'a') : byte; }

bool can_end_at(std::string_view text, std::size_t end) {
  if (end == text.size()) return true;
  if (is_digit(text[end - 1]) && is_digit(text[end])) return false;
  const std::size_t last = chat::start_of_character(text, end - 1);
  return word_size(text.substr(last)) <= end - last;
}

bool is_under(std::string_view key, std::string_view table) {
  return key.starts_with(table) && (key.size() == table.size() || key[table.size()] == '.');
}

}  // namespace

std::string_view Word::member_of(Sense table) const {
  if (!is(table)) return {};
  const std::string_view name = sense_keys[table.index];
  const auto key = std::ranges::find_if(keys, [&](const auto& one) { return is_under(one, name); });
  return std::string_view(*key).substr(name.size() + 1);
}

Lexicon::Lexicon(const Catalogues& catalogues) {
  for (const Catalogue& catalogue : catalogues.all()) {
    add(catalogue.language(), "language." + catalogue.language(), catalogue);
    for (const auto& [key, spellings] : catalogue.words()) {
      if (key == "alphabet") {
        alphabets_.push_back({chat::first_character(spellings.front()).code,
                              chat::first_character(spellings.back()).code, &catalogue});
        continue;
      }
      for (const std::string& spelling : spellings) {
        std::string folded = fold(spelling);
        add(folded, key, catalogue);
        if (std::erase(folded, ' ') > 0) add(folded, key, catalogue);
      }
    }
  }
}

Word& Lexicon::word_at(std::string_view spelling, Part part) {
  Node node = part;
  for (const char byte : spelling) {
    const auto unused = static_cast<Node>(next_.size() + 3);
    node = next_.try_emplace({node, small(byte)}, unused).first->second;
  }
  return words_[node];
}

void Lexicon::add(std::string_view spelling, const std::string& key, const Catalogue& catalogue) {
  if (key == "game.triggers") return add(spelling, "game.call", catalogue);
  if (key == "game.call") add(spelling, "game.name", catalogue);
  // These are known in any sentence, and no shorter cue is seen inside them.
  if (is_under(key, "number") || is_under(key, "level") || key == "game.name")
    word_at(spelling, ask);
  Word& word = word_at(spelling, is_under(key, "ask")    ? ask
                                 : is_under(key, "page") ? page
                                                         : grammar);
  if (word.catalogue == nullptr) word.catalogue = &catalogue;
  word.keys.push_back(key);
  for (std::size_t sense = 0; sense < sense_keys.size(); ++sense) {
    if (is_under(key, sense_keys[sense])) word.senses.set(sense);
  }
}

Lexicon::Match Lexicon::longest_word(std::string_view text, Part part) const {
  Match longest;
  Node node = part;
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
