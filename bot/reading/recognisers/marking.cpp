#include "bot/reading/recognisers/marking.hpp"

#include "bot/game/judge/judge.hpp"
#include "bot/game/operations.hpp"
#include "bot/reading/parts/parts.hpp"
#include "bot/reading/recognisers/attempts.hpp"
#include "bot/reading/recognisers/hand.hpp"

namespace bot24::reading {
namespace {

using game::intent::MarkPage;

/// One question of the page, as far as it has been read.
struct Item {
  int number = 0;
  std::optional<game::Exercise> exercise;
  std::vector<WorkedLine> lines;
  bool says_impossible = false;

  bool is_answered() const { return !lines.empty() || says_impossible; }
};

bool starts_piece(Tokens tokens, std::size_t i) {
  const Token& next = token_at(tokens, i + 1);
  if (tokens[i].label > 0) return true;
  if (next.is(Symbol::equals) || (next.is_operator() && next.text != "-" && next.text != "*"))
    return false;
  return starts_sentence(tokens, i) ||
         (tokens[i].is(Symbol::colon) && !token_at(tokens, i - 2).is_operator() &&
          token_at(tokens, i - 2).symbol != Symbol::open);
}

class PageReader {
 public:
  explicit PageReader(const Context& context) : context_(context) {}

  std::optional<Meaning> read(Tokens page) {
    for (const Tokens piece : cut_into_parts(page, starts_piece)) take(piece);
    std::erase_if(items_, [](const Item& item) { return !item.is_answered() && !item.exercise; });
    const auto answered = std::ranges::count_if(items_, &Item::is_answered);
    if (lines_.empty()) return std::nullopt;
    if (!context_.situation.open_hand && (answered == 1 || items_.back().number == 0)) {
      if (auto question = question_beside_an_example(has(page, "page.check"))) return question;
    }
    // Short sums with letters are the options of some other question.
    if ((has_options_ || has(page, "ask.which")) && !context_.situation.has_page &&
        std::ranges::none_of(lines_, is_whole) &&
        std::ranges::none_of(items_, [](const Item& item) { return item.exercise.has_value(); }) &&
        !are_one_working(lines_))
      return Help{.asked = false, .topic = "other_maths"};
    MarkPage marked{.target = target_};
    for (const Item& item : items_) {
      if (!item.is_answered() && item.number == 0 &&
          &item < &*std::ranges::find_if(items_, &Item::is_answered))
        continue;
      Situation own;
      if (item.exercise) own.open_hand = item.exercise->puzzle.numbers;
      marked.items.push_back(
          {item.number, item.exercise,
           item.lines.empty() ? game::Attempt{} : working_in(item.lines, own).answer.attempt,
           item.says_impossible});
    }
    if (is_one_answer(marked.items)) return std::nullopt;
    if (marked.items.size() <= game::max_hands_at_once) return marked;
    return Complaint{"complaint.too_many_answers",
                     {{"count", std::to_string(marked.items.size())},
                      {"max", std::to_string(game::max_hands_at_once)}}};
  }

 private:
  std::optional<game::Exercise> hand_in(Tokens tokens) const {
    const bool has_target = std::ranges::count(trimmed(tokens), "=", &Token::text) > 0 &&
                            trimmed(tokens).back().is_number();
    HandReading hand = read_hand(tokens, {.commanded = has_target}, context_);
    auto* exercise = std::get_if<game::Exercise>(&hand);
    if (exercise == nullptr || exercise->puzzle.numbers.size() < game::cards_in_hand)
      return std::nullopt;
    if (exercise->puzzle.target == game::usual_target) exercise->puzzle.target = target_;
    return std::move(*exercise);
  }

  void take(Tokens piece) {
    has_options_ = has_options_ || (piece[0].label > 1 && piece[0].form == Form::card);
    std::vector<WorkedLine> lines = find_lines(piece);
    if (!lines.empty() && !is_answer(working_in(lines, {}), {})) lines.clear();
    const auto place_of = [&](const Token& number) {
      return std::ranges::find_if(
          piece, [&](const Token& token) { return token.text.data() >= number.text.data(); });
    };
    const auto start =
        lines.empty()
            ? piece.end()
            : place_of(*std::ranges::find(lines[0].tokens, Symbol::number, &Token::symbol));
    auto hand = hand_in({piece.begin(), start});
    if (const Listed target = lone_target(piece); lines_.empty() && lines.empty() &&
                                                  target.token != nullptr &&
                                                  !fault_in_target(target, context_))
      target_ = target.token->whole();

    const Item* last = items_.empty() ? nullptr : &items_.back();
    // Steps may have labels of their own under a hand's.
    const bool is_step = last && last->exercise && !hand && !lines.empty() && !is_whole(lines[0]) &&
                         (last->lines.empty() || !reaches(last->lines.back(), target_));
    if (last == nullptr || (piece[0].label > 0 && !is_step) ||
        (hand && (last->exercise || (last->number == 0 && last->is_answered())) &&
         hand != last->exercise)) {
      // A hand above several answers is theirs.
      if (last != nullptr && last->exercise && !last->is_answered() && !hand &&
          (last->number == 0 || piece[0].label <= last->number)) {
        heading_ = last->exercise;
        items_.pop_back();
      }
      items_.push_back({piece[0].label, heading_});
    }
    if (hand) items_.back().exercise = std::move(hand), heading_.reset();
    if (has(piece, "page.impossible") && lines.empty() && items_.back().exercise)
      items_.back().says_impossible = true;
    for (const WorkedLine& line : lines) add(line);
    if (!lines.empty() && !items_.back().exercise && lines.size() == 1) {
      const auto number =
          std::find_if(lines[0].tokens.rbegin(), lines[0].tokens.rend(),
                       [](const Token& token) { return token.is_number() && !token.text.empty(); });
      if (number == lines[0].tokens.rend() || place_of(*number) == piece.end()) return;
      auto after = hand_in({place_of(*number) + 1, piece.end()});
      if (after && game::count_used(parse_attempt({lines[0].tokens}), after->puzzle.numbers) < 3)
        items_.push_back({});
      items_.back().exercise = std::move(after);
    }
  }

  /// Where nothing numbers the answers, each ends with its 24.
  void add(const WorkedLine& line) {
    const Item& item = items_.back();
    if (item.number == 0 && !item.lines.empty() && !item.lines.back().is_withdrawn) {
      const WorkedLine& last = item.lines.back();
      const bool is_over = is_whole(last) || reaches(last, target_);
      if (is_over &&
          (is_whole(line) || (reaches(line, target_) && !is_whole(last)) || !item.exercise))
        items_.push_back({.exercise = item.exercise});
    }
    items_.back().lines.push_back(line);
    lines_.push_back(line);
  }

  /// A right answer with other numbers only shows how, even if nothing calls it an example.
  std::optional<Meaning> question_beside_an_example(bool asks_for_verdict) const {
    const auto example =
        std::find_if(items_.rbegin(), items_.rend(), std::mem_fn(&Item::is_answered)).base() - 1;
    if (example->lines.empty() || !reaches(example->lines.back(), target_) ||
        (asks_for_verdict && example->number > 0))
      return std::nullopt;
    Ask ask;
    for (auto item = example + 1; item != items_.end(); ++item) {
      ask.exercises.push_back(item->exercise.value());
      ask.labels.push_back(item->number);
    }
    if (!ask.exercises.empty() && ask.exercises.size() <= game::max_hands_at_once &&
        std::ranges::all_of(ask.exercises, [](const auto& one) {
          return one.puzzle.numbers.size() <= game::max_numbers_among_hands;
        }))
      return ask;
    const auto& hand = example->exercise;
    if (!hand || asks_for_verdict || items_.size() > 1 || !is_whole(example->lines[0]) ||
        !has_unknown_word(context_.tokens) ||
        game::count_used(parse_attempt(tokens_of(example->lines)), hand->puzzle.numbers) > 2)
      return std::nullopt;
    return Complaint{"complaint.answer_or_example",
                     {},
                     {context_.command_for("command.solve", hand->written, hand->puzzle.target)}};
  }

  bool is_one_answer(const std::vector<MarkPage::Item>& answers) const {
    const Situation& situation = context_.situation;
    if (const auto& round = situation.open_hand) {
      const auto others = std::ranges::count_if(answers, [&](const MarkPage::Item& item) {
        return item.exercise && item.exercise->puzzle.numbers != round &&
               !item.attempt.equations.empty();
      });
      const game::Attempt attempt = working_in(lines_, situation).answer.attempt;
      const std::size_t used = game::count_used(attempt, *round);
      if (others == 0 ? used >= 2 || answers.size() == 1
                      : used == round->size() && (others == 1 || lines_.back().is_final))
        return true;
    }
    const MarkPage::Item& first = answers.front();
    const auto is_plainly_its = [&](const game::Exercise& hand) {
      return hand.puzzle == game::Puzzle{hand.puzzle.numbers} && !hand.restrictions.any() &&
             game::uses_exactly(first.attempt, hand.puzzle.numbers);
    };
    if (answers.size() == 1)
      return first.exercise
                 ? is_plainly_its(*first.exercise)
                 : target_ == game::usual_target && !(first.number > 0 && situation.has_page);

    const bool has_hands = std::ranges::any_of(answers, [&](const auto& item) {
      return item.exercise && item.exercise != first.exercise;
    });
    if (has_hands) return false;
    const bool ends_in_final =
        lines_.back().is_final &&
        std::ranges::count_if(lines_, &WorkedLine::is_final) * 2 <= std::ssize(lines_) + 1 &&
        !lines_.front().is_final;
    if (ends_in_final ||
        (lines_.size() > 1 && are_one_working(lines_) && !reaches(lines_[0], target_)))
      return true;
    const auto is_an_answer = [&](const WorkedLine& line) {
      return is_whole(line) || reaches(line, target_);
    };
    if (first.number > 0) return !situation.has_page && std::ranges::none_of(lines_, is_an_answer);
    if (are_one_working(lines_) || !std::ranges::all_of(items_, [&](const Item& item) {
          return item.lines.empty() || is_an_answer(item.lines.back());
        }))
      return true;
    // At one hand, a false start is no answer, and ways that are all right need one verdict.
    const auto numbers = game::numbers_in(first.attempt);
    const bool is_one_hand = std::ranges::all_of(answers, [&](const auto& item) {
      return std::ranges::is_permutation(game::numbers_in(item.attempt), numbers);
    });
    const auto is_right = [](const auto& item) {
      return std::holds_alternative<game::Right>(game::check(item.attempt, false));
    };
    return is_one_hand && (!first.exercise || is_plainly_its(*first.exercise)) &&
           (std::ranges::all_of(answers, is_right) ||
            choose_attempt(lines_, situation).others.empty());
  }

  const Context& context_;
  std::vector<Item> items_;
  std::vector<WorkedLine> lines_;
  std::optional<game::Exercise> heading_;
  bool has_options_ = false;
  int target_ = game::usual_target;
};

}  // namespace

std::optional<Meaning> read_page_of_answers(Tokens page, const Context& context) {
  return PageReader(context).read(page);
}

}  // namespace bot24::reading
