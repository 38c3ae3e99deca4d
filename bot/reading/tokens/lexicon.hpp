#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>

#include "bot/reading/tokens/sense.hpp"
#include "bot/wording/catalogue.hpp"

namespace bot24::reading {

using wording::Catalogue;
using wording::Catalogues;

/// A spelling that the catalogues know.
struct Word {
  /// Every key that lists it, such as `command.play`.
  std::vector<std::string> keys;
  Senses senses;
  /// The first catalogue that lists it.
  const Catalogue* catalogue = nullptr;

  bool is(Sense sense) const { return senses[sense.index]; }
  /// For the table `level`, the `hard` of `level.hard`. Empty if none of its lists has the word.
  std::string_view member_of(Sense table) const;
};

/// The words of all languages together, since a message may be in any of them.
class Lexicon {
 public:
  struct Match {
    const Word* word = nullptr;
    std::size_t size = 0;
  };

  /// The grammar's words cut a text into tokens. The cues of everyday requests and those of a
  /// pasted page only add senses to those tokens, so a new phrase never changes where a number or a
  /// command begins.
  enum Part : std::uint32_t { grammar, ask, page };

  explicit Lexicon(const Catalogues& catalogues);

  /// The longest word that the folded text starts with and that ends where a word may end.
  Match longest_word(std::string_view text, Part part = grammar) const;

  /// The first catalogue whose alphabet has the letter, if one has.
  const Catalogue* catalogue_with(char32_t letter) const;

 private:
  /// The first three are the roots of the parts.
  using Node = std::uint32_t;

  struct Alphabet {
    char32_t first;
    char32_t last;
    const Catalogue* catalogue;
  };

  Word& word_at(std::string_view spelling, Part part);
  void add(std::string_view spelling, const std::string& key, const Catalogue& catalogue);

  /// A trie over the spellings' bytes: where each node and byte lead, and the words that end there.
  boost::unordered_flat_map<std::pair<Node, char>, Node> next_;
  boost::unordered_flat_map<Node, Word> words_;
  std::vector<Alphabet> alphabets_;
};

/// The size of the alphabetic word that the text starts with. `isn't` is one word.
std::size_t word_size(std::string_view text);

}  // namespace bot24::reading
