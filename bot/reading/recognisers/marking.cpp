#include "bot/reading/recognisers/marking.hpp"

#include "bot/game/judge/judge.hpp"
#include "bot/game/operations.hpp"
#include "bot/reading/parts/parts.hpp"
#include "bot/reading/recognisers/attempts.hpp"
#include "bot/reading/recognisers/hand.hpp"

namespace bot24::reading {
namespace {

using game::intent::MarkPage;

/// One question of the page.
struct Item {
  int number = 0;
  std::optional<game::Exercise> exercise;
  std::vector<WorkedLine> lines;
  bool says_impossible = false;
  /// It has numbers, but neither a hand nor an answer could be made of them.
  bool is_unread = false;

  bool is_answered() const { return !lines.empty() || says_impossible; }
  bool has_hand() const { return exercise.has_value(); }
  game::Attempt attempt() const {
    if (lines.empty()) return {};
    Situation own;
    if (exercise) own.open_hand = exercise->puzzle.numbers;
    return working_in(lines, own).answer.attempt;
  }
};

/// A piece has at most one hand, and then its arithmetic.
bool starts_piece(Tokens tokens, std::size_t i) {
  const Token& next = token_at(tokens, i + 1);
  if (tokens[i].label > 0) return true;
  if (next.is(Symbol::equals) || (next.is_operator() && next.text != "-" && next.text != "*"))
    return false;
  const bool may_divide =
      token_at(tokens, i - 2).is_operator() || token_at(tokens, i - 2).is(Symbol::open);
  const bool goes_on =
      next.is("formula.then") || (next.is("hand.and") && token_at(tokens, i + 2).is_number());
  return starts_sentence(tokens, i) || (tokens[i].is(Symbol::colon) && !may_divide) ||
         (tokens[i].is(Symbol::comma) && next.is(Symbol::word) && !goes_on);
}

/// Pairs each hand with the arithmetic that belongs to it.
class ItemFinder {
 public:
  ItemFinder(Tokens page, const Context& context) : context_(context) {
    for (const Tokens piece : cut_into_parts(page, starts_piece)) take(piece);
    std::erase_if(items, [](const Item& item) {
      return !item.is_answered() && !item.exercise && !item.is_unread;
    });
  }

  std::vector<Item> items;
  std::vector<WorkedLine> lines;
  int target = game::usual_target;

 private:
  void take(Tokens piece) {
    std::vector<WorkedLine> own = find_lines(piece);
    if (!own.empty() && !is_answer(working_in(own, {}), context_.situation)) own.clear();
    if (const Listed stated = lines.empty() && own.empty() ? lone_target(piece) : Listed{};
        stated.token != nullptr && !fault_in_target(stated, context_))
      target = stated.token->whole();

    std::vector<const char*> places;
    for (const Line& line : tokens_of(own)) {
      for (const Token& token : line) {
        if (token.is(Symbol::number) && !token.text.empty()) places.push_back(token.text.data());
      }
    }
    const auto place_of = [](const Token& token) { return token.text.data(); };
    const auto start =
        places.empty() ? piece.end()
                       : std::ranges::lower_bound(piece, std::ranges::min(places), {}, place_of);
    const auto end = places.empty()
                         ? piece.end()
                         : std::ranges::upper_bound(piece, std::ranges::max(places), {}, place_of);

    const auto hand = hand_in({piece.begin(), start});
    if (items.empty() || (piece[0].label > 0 && (hand || !is_step(own))))
      open_item(piece[0].label, hand.has_value());
    if (hand) add(*hand);
    if (piece[0].label > 0 && count_digits(piece) > 2 && !has(piece, Symbol::word))
      items.back().is_unread = true;
    if (own.empty() && items.back().exercise && has(piece, "page.impossible"))
      items.back().says_impossible = true;
    for (const WorkedLine& line : own) add(line);
    if (const auto after = hand_in({end, piece.end()})) add(*after);
  }

  std::optional<game::Exercise> hand_in(Tokens tokens) const {
    const Tokens bare = trimmed(tokens);
    const bool has_target = has(bare, Symbol::equals) && bare.back().is_number();
    HandReading hand = read_hand(tokens, {.commanded = has_target}, context_);
    auto* exercise = std::get_if<game::Exercise>(&hand);
    if (exercise == nullptr || exercise->puzzle.numbers.size() < game::cards_in_hand)
      return std::nullopt;
    if (exercise->puzzle.target == game::usual_target) exercise->puzzle.target = target;
    return std::move(*exercise);
  }

  /// Steps may have labels of their own under a hand's.
  bool is_step(const std::vector<WorkedLine>& own) const {
    const Item& item = items.back();
    return item.exercise && !own.empty() && !is_whole(own[0]) &&
           (item.lines.empty() || !reaches(item.lines.back(), target));
  }

  /// A hand above several numbered answers is theirs.
  void open_item(int label, bool has_hand) {
    const Item* last = items.empty() ? nullptr : &items.back();
    if (has_hand) heading_.reset();
    if (!has_hand && last != nullptr && last->exercise && !last->is_answered() &&
        (last->number == 0 || label <= last->number)) {
      heading_ = last->exercise;
      items.pop_back();
    }
    items.push_back({label, heading_});
  }

  /// A hand may also follow the answer that uses it.
  void add(const game::Exercise& hand) {
    const Item& item = items.back();
    const bool is_its_own =
        item.exercise
            ? item.exercise->puzzle == hand.puzzle || (heading_ && !item.is_answered())
            : item.lines.empty() || game::count_used(item.attempt(), hand.puzzle.numbers) > 2;
    if (!is_its_own) items.emplace_back();
    items.back().exercise = hand;
  }

  /// Where nothing numbers the answers, each ends with its 24.
  void add(const WorkedLine& line) {
    const Item& item = items.back();
    if (!item.lines.empty() && !item.lines.back().is_withdrawn) {
      const WorkedLine& last = item.lines.back();
      const auto numbers_of = [](const WorkedLine& one) {
        return game::numbers_in(parse_attempt({one.tokens}));
      };
      const bool is_apart =
          item.number == 0 || (!item.exercise && is_whole(last) && is_whole(line) &&
                               !std::ranges::is_permutation(numbers_of(last), numbers_of(line)));
      const bool is_new =
          is_whole(line) || !item.exercise || (reaches(line, target) && !is_whole(last));
      if (is_apart && is_new && (is_whole(last) || reaches(last, target)))
        items.push_back({.exercise = item.exercise});
    }
    items.back().lines.push_back(line);
    lines.push_back(line);
  }

  const Context& context_;
  std::optional<game::Exercise> heading_;
};

/// A right answer before an open question only shows how, even if nothing calls it an example.
std::optional<Meaning> question_after_example(const ItemFinder& found, bool asks_for_verdict,
                                              const Context& context) {
  const auto& items = found.items;
  const auto example =
      std::find_if(items.rbegin(), items.rend(), std::mem_fn(&Item::is_answered)).base() - 1;
  const bool is_on_page =
      items.back().number > 0 &&
      (asks_for_verdict || std::ranges::count_if(items, &Item::is_answered) > 1);
  if (is_on_page || example->lines.empty() || !reaches(example->lines.back(), found.target))
    return std::nullopt;
  Ask ask;
  for (const Item& item : std::span(example + 1, items.end())) {
    if (!item.exercise || item.exercise->puzzle.numbers.size() > game::max_numbers_among_hands)
      return std::nullopt;
    ask.exercises.push_back(*item.exercise);
    ask.labels.push_back(item.number);
  }
  if (!ask.exercises.empty()) return ask;
  const auto& hand = example->exercise;
  if (!hand || asks_for_verdict || items.size() > 1 || !is_whole(example->lines[0]) ||
      !has_unknown_word(context.tokens) ||
      game::count_used(example->attempt(), hand->puzzle.numbers) > 2)
    return std::nullopt;
  return Complaint{"complaint.answer_or_example",
                   {},
                   {context.command_for("command.solve", hand->written, hand->puzzle.target)}};
}

bool answers_the_round(const ItemFinder& found, const Situation& situation) {
  const game::Hand& hand = situation.open_hand.value();
  const auto others = std::ranges::count_if(found.items, [&](const Item& item) {
    return item.exercise && item.exercise->puzzle.numbers != hand && !item.lines.empty();
  });
  const std::size_t used =
      game::count_used(working_in(found.lines, situation).answer.attempt, hand);
  if (others == 0) return used >= 2 || found.items.size() == 1;
  return used == hand.size() && (others == 1 || found.lines.back().is_final);
}

/// Such an answer is judged as any other is, and so may count for the daily puzzle.
bool needs_no_hand(const Item& item) {
  const auto& hand = item.exercise;
  return !hand ||
         (hand->puzzle == game::Puzzle{hand->puzzle.numbers} && !hand->restrictions.any() &&
          game::uses_exactly(item.attempt(), hand->puzzle.numbers));
}

/// Whether the items are only the steps or the attempts of one answer.
bool are_one_answer(const ItemFinder& found, const Situation& situation) {
  const auto& lines = found.lines;
  const Item& first = found.items.front();
  const bool may_be_on_page = first.number > 0 && !first.exercise && situation.has_page;
  if (found.items.size() == 1)
    return needs_no_hand(first) && !may_be_on_page &&
           (first.exercise || found.target == game::usual_target);
  if (std::ranges::any_of(found.items, [&](const Item& item) {
        return item.exercise && item.exercise != first.exercise;
      }))
    return false;

  const bool ends_in_final = lines.back().is_final && !lines.front().is_final;
  if (ends_in_final ||
      (are_one_working(lines) && (first.number == 0 || !reaches(lines[0], found.target))))
    return true;
  const auto is_finished = [&](const Item& item) {
    return !item.lines.empty() &&
           (is_whole(item.lines.back()) || reaches(item.lines.back(), found.target));
  };
  if (first.number > 0) return !may_be_on_page && std::ranges::none_of(found.items, is_finished);
  if (!std::ranges::all_of(found.items, is_finished)) return true;

  // At one hand, a false start is no answer, and ways that are all right need one verdict.
  const auto numbers = game::numbers_in(first.attempt());
  const auto has_those = [&](const Item& item) {
    return std::ranges::is_permutation(game::numbers_in(item.attempt()), numbers);
  };
  const auto is_right = [](const Item& item) {
    return std::holds_alternative<game::Right>(game::check(item.attempt(), false));
  };
  return needs_no_hand(first) && std::ranges::all_of(found.items, has_those) &&
         (std::ranges::all_of(found.items, is_right) ||
          choose_attempt(lines, situation).others.empty());
}

/// Short sums under letters or after "which" are the options of some other question.
bool are_options(const ItemFinder& found, Tokens page) {
  const bool has_letters = std::ranges::any_of(
      page, [](const Token& token) { return token.label > 1 && token.form == Form::card; });
  return (has_letters || has(page, "ask.which")) && std::ranges::none_of(found.lines, is_whole) &&
         std::ranges::none_of(found.items, &Item::has_hand) && !are_one_working(found.lines);
}

}  // namespace

std::optional<Meaning> read_page_of_answers(Tokens page, const Context& context) {
  const Situation& situation = context.situation;
  if (std::ranges::none_of(page, &Token::is_operator)) return std::nullopt;
  const ItemFinder found(page, context);
  if (found.lines.empty() || (situation.open_hand && answers_the_round(found, situation)))
    return std::nullopt;
  const auto count = found.items.size();
  auto question = count <= game::max_hands_at_once
                      ? question_after_example(found, has(page, "page.check"), context)
                      : std::nullopt;
  if (question) return question;
  if (!situation.has_page && are_options(found, page))
    return Help{.asked = false, .topic = "other_maths"};
  if (are_one_answer(found, situation)) return std::nullopt;
  if (count > game::max_hands_at_once) {
    return Complaint{
        "complaint.too_many_answers",
        {{"count", std::to_string(count)}, {"max", std::to_string(game::max_hands_at_once)}}};
  }
  MarkPage marked{.target = found.target};
  for (const Item& item : found.items)
    marked.items.push_back({item.number, item.exercise, item.attempt(), item.says_impossible});
  return marked;
}

}  // namespace bot24::reading
