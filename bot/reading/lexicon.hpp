#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "bot/reading/reader.hpp"

namespace bot24::reading {

/// A spelling that the catalogues know.
struct Word {
  /// Every key that lists it, such as `command.play`.
  std::vector<std::string> senses;
  /// The first catalogue that lists it.
  const Catalogue* catalogue = nullptr;

  bool is(std::string_view sense) const;
  /// For the group `level`, the `hard` of `level.hard`. Empty if it has no sense in the group.
  std::string_view member_of(std::string_view group) const;
};

/// The words of all languages together, since a message may be in any of them.
class Lexicon {
 public:
  struct Match {
    const Word* word = nullptr;
    std::size_t size = 0;
  };

  /// The `ask` words are kept apart, so that a phrase added there never changes how a hand, an
  /// answer or a command is read.
  enum class Part { grammar, phrases };

  Lexicon(const Catalogues& catalogues, Part part);

  /// The longest word that the folded text starts with and that ends where a word may end.
  Match longest_word(std::string_view text) const;

  /// The first catalogue whose alphabet has the letter, if one has.
  const Catalogue* catalogue_with(char32_t letter) const;

 private:
  using Node = std::uint32_t;
  static constexpr Node root = 0;

  struct Alphabet {
    char32_t first;
    char32_t last;
    const Catalogue* catalogue;
  };

  void add(std::string_view spelling, const std::string& sense, const Catalogue& catalogue);

  /// A trie over the spellings' bytes: where each node and byte lead, and the words that end there.
  boost::unordered_flat_map<std::pair<Node, char>, Node> next_;
  boost::unordered_flat_map<Node, Word> words_;
  std::vector<Alphabet> alphabets_;
};

/// The size of the alphabetic word that the text starts with. `isn't` is one word.
std::size_t word_size(std::string_view text);

}  // namespace bot24::reading
