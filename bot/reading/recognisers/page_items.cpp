#include "bot/reading/recognisers/page_items.hpp"

#include "bot/game/judge/judge.hpp"
#include "bot/reading/parts/parts.hpp"
#include "bot/reading/recognisers/attempts.hpp"
#include "bot/reading/recognisers/hand.hpp"

namespace bot24::reading {
namespace {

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

/// Whether the answer takes only the hand's numbers, or all but one of them.
bool draws_on(const Item& item, const game::Exercise& hand) {
  const game::Attempt attempt = item.attempt();
  const std::size_t used = game::count_used(attempt, hand.puzzle.numbers);
  return used > 2 || (used == 2 && game::numbers_in(attempt).size() == 2);
}

class ItemFinder : PageItems {
 public:
  explicit ItemFinder(const Context& context) : context_(context) {}

  PageItems run(Tokens page) && {
    for (const Tokens piece : cut_into_parts(page, starts_piece)) take(piece);
    std::erase_if(items, [](const Item& item) {
      return !item.is_answered() && !item.exercise && !item.is_unread;
    });
    share_last_hand();
    take_claimed_target();
    return std::move(*this);
  }

 private:
  void take(Tokens piece) {
    std::vector<WorkedLine> own = find_lines(piece);
    if (!own.empty() && !is_answer(working_in(own, {}), context_.situation)) own.clear();
    if (const Listed stated = own.empty() && (lines.empty() || piece[0].is(Symbol::line_break)) &&
                                      has(piece, "target.verb")
                                  ? lone_target(piece)
                                  : Listed{};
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
    Item& item = items.back();
    const bool has_only_figures = count_digits(piece) > 2 && !has(piece, Symbol::word);
    if (item.number > 0 && own.empty() && (has_only_figures || has(piece, "ask.stuck")))
      item.is_unread = true;
    const bool is_claim = item.exercise ? has(piece, "page.impossible")
                                        : item.number > 0 && has(piece, "page.impossible") &&
                                              !has(piece, "ask.stuck");
    if (own.empty() && is_claim && !has_any(piece, {"ask.which", "ask.asking"}))
      item.says_impossible = true;
    for (const WorkedLine& line : own) add(line);
    if (const auto after = hand_in({end, piece.end()})) add(*after);
    for (auto last = items.rbegin(); last != items.rend() && last->start == nullptr; ++last) {
      if (last->exercise || last->is_answered() || last->is_unread)
        last->start = piece[piece.size() > 1 ? 1 : 0].text.data();
    }
  }

  std::optional<game::Exercise> hand_in(Tokens tokens) const {
    const Tokens bare = trimmed(tokens);
    const bool has_target = has(bare, Symbol::equals) && bare.back().is_number();
    HandReading hand = read_hand(tokens, {.commanded = has_target}, context_);
    auto* exercise = std::get_if<game::Exercise>(&hand);
    if (exercise == nullptr || exercise->puzzle.numbers.size() < game::cards_in_hand)
      return std::nullopt;
    if (!states_target(tokens, *exercise)) exercise->puzzle.target = target;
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
        item.exercise ? item.exercise->puzzle == hand.puzzle || (heading_ && !item.is_answered())
                      : item.lines.empty() || draws_on(item, hand);
    if (!is_its_own) items.emplace_back();
    items.back().exercise = hand;
  }

  /// Whether the line is an answer of its own, and no step or false start of the item's.
  bool starts_answer(const WorkedLine& line, const Item& item) const {
    if (item.lines.empty() || item.lines.back().is_withdrawn) return false;
    const WorkedLine& last = item.lines.back();
    if (!is_whole(last) && !reaches(last, target)) return false;
    if (item.number == 0) return is_whole(line) || !item.exercise || reaches(line, target);
    // Under one label, only other numbers make another answer.
    const auto earlier = game::numbers_in(parse_attempt({last.tokens}));
    const auto own = game::numbers_in(parse_attempt({line.tokens}));
    const auto is_earlier = [&](const game::Fraction& number) {
      return std::ranges::count(earlier, number) > 0;
    };
    if (!is_whole(last) || std::ranges::is_permutation(earlier, own)) return false;
    return is_whole(line) ? !item.exercise
                          : reaches(line, target) && std::ranges::all_of(own, is_earlier);
  }

  void add(const WorkedLine& line) {
    if (starts_answer(line, items.back())) items.push_back({.exercise = items.back().exercise});
    items.back().lines.push_back(line);
    lines.push_back(line);
  }

  /// "Tom wrote this and Amy that. The cards were …"
  void share_last_hand() {
    if (items.size() < 2 || !items.back().exercise || items.back().number > 0) return;
    const game::Exercise hand = *items.back().exercise;
    bool is_shared = false;
    for (Item& item : items) {
      if (item.exercise || item.lines.empty() || !draws_on(item, hand)) continue;
      item.exercise = hand;
      is_shared = true;
    }
    if (is_shared && !items.back().is_answered()) items.pop_back();
  }

  /// Several whole answers that all end in `= 10` are meant to make 10.
  void take_claimed_target() {
    const auto claim = [](const WorkedLine& line) {
      const Token& last = line.tokens.back();
      return is_whole(line) && last.is_digits() && beside(line.tokens, last, -1).is(Symbol::equals)
                 ? last.whole()
                 : game::usual_target;
    };
    if (lines.size() < 2 || target != game::usual_target || claim(lines[0]) > solver::max_target)
      return;
    const int claimed = claim(lines[0]);
    if (std::ranges::all_of(lines, [&](const auto& line) { return claim(line) == claimed; }))
      target = claimed;
  }

  const Context& context_;
  std::optional<game::Exercise> heading_;
};

}  // namespace

game::Attempt Item::attempt() const {
  if (lines.empty()) return {};
  Situation own;
  if (exercise) own.open_hand = exercise->puzzle.numbers;
  return working_in(lines, own).answer.attempt;
}

PageItems find_items(Tokens page, const Context& context) { return ItemFinder(context).run(page); }

}  // namespace bot24::reading
