#pragma once

#include "bot/reading/reader.hpp"
#include "bot/reading/recognisers/parser.hpp"

namespace bot24::reading {

/// One line of arithmetic, and what the words around it say of it.
struct WorkedLine {
  Line tokens;
  bool in_sentence = false;
  bool is_exclaimed = false;
  bool is_final = false;
  bool is_withdrawn = false;
};

/// None if the message has no arithmetic, or only a list of numbers with a sign or a fraction.
/// `expects_step`: a line of the times table is one even by itself.
std::vector<WorkedLine> find_lines(Tokens tokens, bool expects_step = false);

/// An answer, with what tells it from a hand and from chatter.
struct Working {
  game::intent::Answer answer;
  /// Other talk stands around it.
  bool in_sentence = false;
  /// How many numbers it has, if only one kind of `-`, `/`, `.`, `:` or bracket joins them, as in
  /// a date, a score or a hand. Otherwise zero.
  std::size_t joined_numbers = 0;
  /// The numbers are joined by something that is seldom an operator.
  bool joined_by_punctuation = false;
  /// It has only such signs as addresses, versions, dates, scores, code and `+1` have.
  bool looks_like_figures = false;
  /// A side of it is a bare 24.
  bool claims_24 = false;
  /// Its sender calls it their answer, among other tries.
  bool is_final = false;
};

/// Of several attempts among the lines, the one that counts. There must be a line.
Working working_in(std::span<const WorkedLine> lines, const Situation& situation);

std::optional<Working> read_working(Tokens tokens, const Situation& situation,
                                    bool expects_step = false);

/// Whether numbers that are only joined by `-`, `/` or `.` should be taken as an answer.
bool is_answer(const Working& working, const Situation& situation);

}  // namespace bot24::reading
