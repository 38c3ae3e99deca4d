#include "bot/reading/several_hands.hpp"

#include "bot/game/operations.hpp"
#include "bot/reading/number_lists.hpp"
#include "bot/reading/request.hpp"

namespace bot24::reading {
namespace {

using Parts = std::vector<Tokens>;

/// Far more than a page of homework has, with its headings and commas.
constexpr std::size_t max_parts = 200;

/// The tokens of the label whose number is at `i`: `(1)`, `1)`, `1.`, `①`, `question 1`.
Tokens label_at(Tokens tokens, std::size_t i, const Context& context) {
  const Token& before = token_at(tokens, i - 1);
  const Token& after = token_at(tokens, i + 1);
  if (!tokens[i].is_whole()) return {};
  if (before.is("hand.label")) return tokens.subspan(i - 1, 2);
  if (!tokens[i].is_digits()) return {};
  if (after.is(Symbol::close))
    return before.is(Symbol::open) ? tokens.subspan(i - 1, 3) : tokens.subspan(i, 2);
  const bool opens_line = before.is(Symbol::line_break);
  const bool is_marked =
      after.is(Symbol::dot) || after.is(Symbol::colon) || (opens_line && after.text == "、");
  if (is_marked && (opens_line || tokens[i].spaced || before.is_punctuation()))
    return tokens.subspan(i, 2);
  return context.is_pictured(tokens[i]) ? tokens.subspan(i, 1) : Tokens{};
}

/// Cuts at labels that count up.
Parts cut_at_labels(Tokens tokens, const Context& context) {
  Parts parts;
  const Token* start = tokens.data();
  std::optional<game::Fraction> next;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (next && tokens[i].value != *next) continue;
    const Tokens label = label_at(tokens, i, context);
    if (label.empty() || label.data() < start) continue;
    parts.emplace_back(start, label.data());
    start = label.data() + label.size();
    next = tokens[i].value.numerator() + 1;
  }
  parts.emplace_back(start, tokens.data() + tokens.size());
  return parts;
}

Parts cut_at(Tokens tokens, bool (*is_break)(const Token&)) {
  Parts parts;
  for (auto start = tokens.begin(); start != tokens.end();) {
    const auto end = std::find_if(start, tokens.end(), is_break);
    parts.emplace_back(start, end);
    start = end == tokens.end() ? end : end + 1;
  }
  return parts;
}

/// `4 4 4 4=1 4 4 4 4=2`.
Parts cut_after_targets(Tokens tokens) {
  Parts parts;
  std::size_t start = 0;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    if (i + 1 < tokens.size() && !(tokens[i - 1].text == "=" && tokens[i].is_digits())) continue;
    parts.push_back(tokens.subspan(start, i + 1 - start));
    start = i + 1;
  }
  return parts;
}

bool ends_line(const Token& token) {
  return token.is(Symbol::line_break) || token.is(Symbol::semicolon) || token.is(Symbol::stop);
}

bool joins_hands(const Token& token) {
  return ends_line(token) || token.is("hand.and") || token.text == "|";
}
bool parts_hands(const Token& token) { return joins_hands(token) || token.is(Symbol::comma); }

/// The labels may number the cards of one hand.
std::optional<Meaning> read_labelled_cards(const Parts& parts, const Context& context) {
  if (parts.size() != cards_in_hand + 1) return std::nullopt;
  std::vector<Token> unlabelled(parts.front().begin(), parts.front().end());
  for (const Tokens part : std::span(parts).subspan(1)) {
    if (std::ranges::count_if(part, &Token::is_number) != 1) return std::nullopt;
    unlabelled.push_back(*std::ranges::find_if(part, &Token::is_number));
    unlabelled.back().spaced = true;
  }
  HandReading hand = read_hand(unlabelled, {}, context);
  auto* exercise = std::get_if<game::Exercise>(&hand);
  return exercise ? std::optional<Meaning>(Ask{.exercises = {std::move(*exercise)}}) : std::nullopt;
}

bool states_24(Tokens part) {
  return std::ranges::adjacent_find(part, [](const Token& sign, const Token& number) {
           return (sign.is(Symbol::equals) || sign.is("target.verb")) && number.is_24();
         }) != part.end();
}

/// A rule after a hand, on its line, is that hand's. Any other is everyone's, and so is one that
/// ends a message of one line.
void share_out_rules(const Parts& hands, std::vector<game::Exercise>& exercises,
                     const Context& context) {
  const std::string_view text = context.folded;
  const auto offset = [&](const char* place) {
    return static_cast<std::size_t>(place - text.data());
  };
  const auto start_of = [&](std::size_t hand) {
    return offset(std::ranges::find_if(hands[hand], &Token::is_number)->text.data());
  };
  for (auto& exercise : exercises)
    exercise = {{exercise.puzzle.numbers, exercise.puzzle.target}, exercise.written};
  for (const auto& [place, rule] : context.placed_rules) {
    std::optional<std::size_t> owner;
    for (std::size_t hand = 0; hand < hands.size() && start_of(hand) < offset(place); ++hand)
      owner = hand;
    const bool ends_message = owner == hands.size() - 1 &&
                              text.find('\n') == std::string_view::npos &&
                              context.placed_rules.size() == 1;
    const bool is_shared =
        !owner || ends_message || text.find_first_of("\n;", start_of(*owner)) < offset(place);
    for (std::size_t hand = 0; hand < hands.size(); ++hand) {
      if (is_shared || owner == hand) rule.apply_to(exercises[hand]);
    }
  }
}

std::optional<Meaning> read_parts(const Parts& parts, const Context& context) {
  if (parts.size() < 2 || parts.size() > max_parts) return std::nullopt;
  std::vector<Tokens> hands;
  Ask each;
  std::optional<Complaint> fault;
  // A target that stands alone, as in a heading, applies to every hand.
  std::optional<int> shared_target;
  for (const Tokens part : parts) {
    if (const auto working = read_working(part);
        working && is_answer(*working, context.situation)) {
      return std::nullopt;
    }
    if (const Listed target = lone_target(part); target.token != nullptr) {
      if (auto complaint = fault_in_target(target, context)) fault = std::move(complaint);
      shared_target = target.token->whole();
      continue;
    }
    const bool has_target =
        std::ranges::any_of(part, [](const Token& token) { return token.text == "="; });
    HandReading hand = read_hand(part, {.commanded = has_target}, context);
    if (auto* exercise = std::get_if<game::Exercise>(&hand)) {
      each.exercises.push_back(std::move(*exercise));
      hands.push_back(part);
    }
    auto* complaint = std::get_if<Complaint>(&hand);
    if (complaint != nullptr && !fault && std::ranges::count_if(part, &Token::is_number) > 1) {
      fault = std::move(*complaint);
    }
  }
  if (each.exercises.size() < 2) return std::nullopt;
  if (fault) return std::move(*fault);
  if (each.exercises.size() > game::max_hands_at_once) {
    return Complaint{"complaint.too_many_hands",
                     {{"count", std::to_string(each.exercises.size())},
                      {"max", std::to_string(game::max_hands_at_once)}}};
  }
  for (auto& exercise : each.exercises) {
    if (exercise.puzzle.numbers.size() > game::max_numbers_among_hands)
      return Complaint{"complaint.long_hand_among_many"};
    const Tokens part = hands[static_cast<std::size_t>(&exercise - each.exercises.data())];
    if (shared_target && exercise.puzzle.target == game::usual_target && !states_24(part)) {
      exercise.puzzle.target = *shared_target;
    }
  }
  share_out_rules(hands, each.exercises, context);
  return each;
}

}  // namespace

std::optional<Meaning> read_several_hands(Tokens tokens, const Context& context) {
  // Two hands take at least two numbers and a target each. A longer run of digits may be cards.
  constexpr std::size_t least_numbers = 6;
  std::size_t numbers = 0;
  for (const Token& token : tokens) {
    const bool is_run = token.is_digits() && token.text.size() > 2;
    numbers += is_run ? token.text.size() : token.is_number() ? 1 : 0;
  }
  if (numbers < least_numbers) return std::nullopt;

  const Parts labelled = cut_at_labels(tokens, context);
  if (auto meaning = read_labelled_cards(labelled, context)) return meaning;
  if (auto meaning = read_parts(labelled, context)) return meaning;
  // `1000, 2000, 3000, 4000` is one hand.
  const auto is_round = [](const Token& token) {
    return token.is_digits() && token.text.ends_with("00");
  };
  if (std::ranges::any_of(tokens, is_round) &&
      std::cmp_less_equal(std::ranges::count_if(tokens, &Token::is_digits), solver::max_numbers)) {
    return std::nullopt;
  }
  if (auto meaning = read_parts(cut_at(tokens, ends_line), context)) return meaning;
  if (auto meaning = read_parts(cut_after_targets(tokens), context)) return meaning;
  const bool is_one_hand =
      std::holds_alternative<game::Exercise>(read_hand(tokens, {.commanded = true}, context));
  if (is_one_hand) return std::nullopt;
  if (auto meaning = read_parts(cut_at(tokens, joins_hands), context)) return meaning;
  return read_parts(cut_at(tokens, parts_hands), context);
}

}  // namespace bot24::reading
