#include "bot/reading/recognisers/several_hands.hpp"

#include "bot/game/operations.hpp"
#include "bot/reading/parts/parts.hpp"
#include "bot/reading/recognisers/hand.hpp"
#include "bot/reading/recognisers/working.hpp"

namespace bot24::reading {
namespace {

/// Far more than a page of homework has, with its headings and commas.
constexpr std::size_t max_parts = 200;

bool at_line(Tokens tokens, std::size_t i) { return tokens[i].is(Symbol::line_break); }
bool at_label(Tokens tokens, std::size_t i) { return tokens[i].label > 0; }

/// `4 4 4 4=1 4 4 4 4=2`.
bool after_target(Tokens tokens, std::size_t i) {
  return starts_sentence(tokens, i) ||
         (token_at(tokens, i - 2).text == "=" && tokens[i - 1].is_digits());
}

/// After a list: at a word, a bracket, or a space where the list has commas.
bool after_list(Tokens tokens, std::size_t i) {
  const bool has_commas =
      token_at(tokens, i - 2).is(Symbol::comma) && token_at(tokens, i + 1).is(Symbol::comma);
  return starts_sentence(tokens, i) || tokens[i].text == "|" || tokens[i].is(Symbol::open) ||
         (tokens[i].is(Symbol::word) && !tokens[i].is("hand.and") &&
          (tokens[i - 1].is(Symbol::comma) ||
           (tokens[i - 1].is_number() && tokens[i].spaced && tokens[i].unknown > 0))) ||
         (tokens[i - 1].is_number() && tokens[i].is_number() && has_commas);
}

bool at_and(Tokens tokens, std::size_t i) {
  return starts_sentence(tokens, i) || tokens[i].is_any({"hand.and", "page.or"});
}
bool at_comma(Tokens tokens, std::size_t i) {
  return at_and(tokens, i) || tokens[i].is(Symbol::comma);
}

std::optional<Meaning> read_parts(const std::vector<Tokens>& parts, std::size_t least,
                                  const Context& context) {
  if (parts.size() < 2 || parts.size() > max_parts) return std::nullopt;
  std::vector<const char*> starts;
  Ask each;
  std::optional<Complaint> fault;
  std::optional<int> heading_target;
  // The hands that have no target yet take one that follows them.
  std::vector<std::size_t> without_target;
  int label = 0;
  const bool names_24 = std::ranges::any_of(context.tokens, &Token::is_24);
  for (const Tokens& part : parts) {
    if (part[0].label > 0) label = part[0].label;
    const auto working = read_working(part, context.situation);
    if (working && is_answer(*working, context.situation)) return std::nullopt;
    if (const Listed target = lone_target(part); target.token != nullptr) {
      if (auto complaint = fault_in_target(target, context)) fault = std::move(complaint);
      const bool is_heading =
          without_target.empty() || part[0].label > 0 || has(part.subspan(1), Symbol::colon);
      if (is_heading && (&part != &parts.back() || without_target.empty()))
        heading_target = target.token->whole();
      for (const std::size_t hand : std::exchange(without_target, {})) {
        if (!heading_target) each.exercises[hand].puzzle.target = target.token->whole();
      }
      continue;
    }
    const bool has_target =
        std::ranges::count(part, "=", &Token::text) > 0 || (label > 0 && names_24);
    HandReading hand = read_hand(part, {.commanded = has_target}, context);
    auto* exercise = std::get_if<game::Exercise>(&hand);
    // A question often repeats its hand before the space for the answer.
    if (exercise != nullptr && (label > 0 || std::ranges::count(each.exercises, *exercise) == 0)) {
      starts.push_back(std::ranges::find_if(part, &Token::is_number)->text.data());
      if (!states_target(part, *exercise)) {
        exercise->puzzle.target = heading_target.value_or(game::usual_target);
        if (!heading_target) without_target.push_back(starts.size() - 1);
      }
      each.exercises.push_back(std::move(*exercise));
      each.labels.push_back(std::exchange(label, 0));
    }
    auto* complaint = std::get_if<Complaint>(&hand);
    if (complaint != nullptr && !fault && std::ranges::count_if(part, [](const Token& one) {
                                            return one.is_number() && !one.is_24();
                                          }) > 1)
      fault = std::move(*complaint);
  }
  if (each.exercises.size() < least) return std::nullopt;
  if (fault) return std::move(*fault);
  if (each.exercises.size() > game::max_hands_at_once) {
    return Complaint{"complaint.too_many_hands",
                     {{"count", std::to_string(each.exercises.size())},
                      {"max", std::to_string(game::max_hands_at_once)}}};
  }
  for (std::size_t hand = 0; hand < starts.size(); ++hand) {
    if (each.exercises[hand].puzzle.numbers.size() > game::max_numbers_among_hands)
      return Complaint{"complaint.long_hand_among_many"};
    context.demands.apply_to(each.exercises[hand], starts, hand);
    if (auto complaint = fault_in_rules(each.exercises[hand])) return std::move(*complaint);
  }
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
  // `1000, 2000, 3000, 4000` is one hand.
  const auto is_round = [](const Token& token) {
    return token.is_digits() && token.text.ends_with("00");
  };
  if (numbers < least_numbers ||
      (std::ranges::any_of(tokens, is_round) && count_digits(tokens) <= solver::max_numbers))
    return std::nullopt;
  std::optional<Meaning> meaning;
  for (const Cut cut :
       {at_line, starts_sentence, at_label, after_target, after_list, at_and, at_comma}) {
    if (cut == after_list &&
        std::holds_alternative<game::Exercise>(read_hand(tokens, {.commanded = true}, context)))
      break;
    auto offer = read_parts(cut_into_parts(tokens, cut), 2, context);
    if (offer && intent_in<Ask>(*offer) != nullptr) return offer;
    if (!meaning) meaning = std::move(offer);
  }
  // A page's other lines may have numbers of their own, which run into the one hand.
  if (meaning || !has(tokens, Symbol::word) || !std::ranges::any_of(tokens, &Token::is_24) ||
      !std::holds_alternative<Complaint>(read_hand(tokens, {}, context)))
    return meaning;
  auto one = read_parts(cut_into_parts(tokens, starts_sentence), 1, context);
  return one && intent_in<Ask>(*one) != nullptr ? one : std::nullopt;
}

}  // namespace bot24::reading
