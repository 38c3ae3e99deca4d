#include "bot/reading/recognisers/hand.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>

#include "bot/reading/recognisers/number_lists.hpp"
#include "bot/reading/tokens/folding.hpp"

namespace bot24::reading {
namespace {

using Numbers = std::vector<Listed>;

/// How many numbers a complaint about their count repeats.
constexpr std::size_t max_numbers_repeated = 8;
/// Beside four numbers in a row, where nothing else speaks of the game.
constexpr int max_foreign_words = 12;

bool is_card(const Listed& number) {
  return number.token->is_whole() && number.token->whole() >= 1 && number.token->whole() <= king;
}

bool is_24(const Listed& number) { return number.is_plain() && number.token->is_24(); }
bool is_doubtful(const Listed& number) { return number.doubtful; }
bool has_sense(const Token* token, Sense sense) { return token != nullptr && token->is(sense); }

bool is_equals_sign(const Token* token) {
  return token != nullptr && token->word == nullptr &&
         (token->is(Symbol::equals) || token->is(Symbol::arrow));
}

/// Whether the words around a lone number make it the target.
bool is_target(const NumberList& list) {
  if (list.numbers.size() != 1 || list.numbers[0].token->doubtful) return false;
  if (is_equals_sign(list.before) || is_equals_sign(list.after)) return true;
  if (has_sense(list.before, "target.verb") || has_sense(list.after, "target.source")) return true;
  // "for 36", but not "for 3 hours".
  const bool ends_phrase = list.after == nullptr || is_padding(*list.after);
  return ends_phrase && list.before != nullptr &&
         (list.before->is("target.link") || list.before->is(Symbol::equals));
}

/// Among digits, the `a` of "do a 3 8 8" and of "is 3 8 8 a hand" belongs to the sentence.
bool has_word_at_an_end(const NumberList& list) {
  const auto is_digits = [](const Listed& number) { return number.token->form == Form::digits; };
  const auto is_digits_or_doubtful = [&](const Listed& n) { return n.doubtful || is_digits(n); };
  if (std::ranges::none_of(list.numbers, is_digits) ||
      !std::ranges::all_of(list.numbers, is_digits_or_doubtful)) {
    return false;
  }
  const auto is_spelled = [](const Token& token) {
    return is_alphabetic(chat::first_character(token.text).code);
  };
  const Token* first = list.numbers.front().token;
  if (first->is("talk.article") && list.before != nullptr && list.before + 1 == first &&
      is_spelled(*list.before) && list.before->member_of("command").empty()) {
    return true;
  }
  const Token* last = list.numbers.back().token;
  if (!list.numbers.back().doubtful || list.after != last + 1) return false;
  const Token& next = *list.after;
  const bool leads_to_target = !next.member_of("target").empty() && !next.is("talk.round");
  if (!next.is(Symbol::word) || is_padding(next) || leads_to_target) return false;
  return last->form == Form::numeral || (last->is("talk.article") && is_spelled(next));
}

/// Each doubtful number in it stands before another, as an article would.
bool has_articles(const NumberList& list) {
  return std::ranges::all_of(list.numbers, [&](const Listed& number) {
    const bool precedes_number =
        &number != &list.numbers.back() && (&number)[1].token == number.token + 1;
    return !number.doubtful || (number.token->text == "a" && precedes_number);
  });
}

/// `2-3-5-12` and `3/3/8/8` use an operator as their separator.
bool is_evenly_joined(const Numbers& numbers) {
  const Token* first = numbers[1].link;
  return first != nullptr && first->can_separate() &&
         std::all_of(numbers.begin() + 1, numbers.end(), [&](const Listed& number) {
           return number.link != nullptr && number.link->symbol == first->symbol;
         });
}

class HandFinder {
 public:
  HandFinder(Tokens tokens, HandRequest request, const Context& context)
      : tokens_(tokens), request_(request), context_(context), found_(find_number_lists(tokens)) {
    // Whoever states a rule means the numbers as a hand.
    request_.commanded = request.commanded || context.demands.rules != StatedRules{};
  }

  HandReading run() {
    drop_ordinary_words();
    if (auto complaint = fraction_as_target()) return std::move(*complaint);
    take_target();
    if (found_.lists.empty()) return {};
    if (found_.lists.size() > 1 && !choose_list()) return {};

    NumberList& list = found_.lists.front();
    take_end_of(list);
    scattered_ = scattered_ || (!request_.four_only && is_something_else(list));
    if (auto complaint = target_ ? fault_in_target(*target_, context_) : std::nullopt) {
      return std::move(*complaint);
    }
    if (auto complaint = fault_in_writing(list.numbers)) return std::move(*complaint);
    const bool is_lone = request_.commanded && list.numbers.size() == 1 &&
                         (list.numbers[0].token->form != Form::digits ||
                          list.numbers[0].token->text.size() < cards_in_hand);
    if (list.is_run() && !is_lone) return from_run(list.numbers);

    std::vector<int> numbers;
    numbers.reserve(list.numbers.size());
    for (const Listed& number : list.numbers) numbers.push_back(number.value());
    if (!fits(numbers.size())) return wrong_count(list.numbers, numbers);
    for (const Listed& number : list.numbers) {
      if (number.token->whole() > solver::max_number) return out_of_range(number);
    }
    if (opens_with_doubtful_dash(list)) return sign_or_bullet(list.numbers, numbers);
    return puzzle_of(std::move(numbers));
  }

 private:
  bool is_chatter() const { return found_.in_sentence && !request_.commanded; }

  bool fits(std::size_t count) const {
    if (!request_.commanded || request_.four_only) return count == cards_in_hand;
    return count >= solver::min_numbers && count <= solver::max_numbers;
  }

  /// The `a` of "I have a 3, a 3, an 8 and an 8" is no ace.
  void drop_ordinary_words() {
    std::size_t all_certain = 0;
    for (const NumberList& list : found_.lists) {
      all_certain += static_cast<std::size_t>(std::ranges::count_if(
          list.numbers, [](const Listed& number) { return !number.doubtful && is_card(number); }));
    }
    for (NumberList& list : found_.lists) {
      const auto doubtful =
          static_cast<std::size_t>(std::ranges::count_if(list.numbers, is_doubtful));
      if (doubtful > 0 &&
          (has_word_at_an_end(list) ||
           (found_.in_sentence && all_certain == cards_in_hand && has_articles(list)))) {
        std::erase_if(list.numbers, is_doubtful);
        continue;
      }
      if (doubtful == 0 || list.numbers.size() == cards_in_hand) continue;
      const std::size_t certain = list.numbers.size() - doubtful;
      const bool is_target_word = list.numbers.size() == 1 && is_target(list);
      if ((certain == 0 && !is_target_word) || (found_.in_sentence && certain == cards_in_hand)) {
        std::erase_if(list.numbers, is_doubtful);
      }
    }
    std::erase_if(found_.lists, [](const NumberList& list) { return list.numbers.empty(); });
  }

  std::optional<Complaint> fraction_as_target() const {
    for (const auto& [numbers, before, after] : found_.lists) {
      const bool is_fraction =
          numbers.size() == 2 && numbers[1].link != nullptr && numbers[1].link->text == "/";
      if (found_.lists.size() > 1 && is_fraction && has_sense(before, "target.verb")) {
        return fault_in_target({numbers[0].token, {numbers[0].token, numbers[1].token + 1}},
                               context_);
      }
    }
    return std::nullopt;
  }

  void take_target() {
    auto& lists = found_.lists;
    const auto is_lone_24 = [](const NumberList& list) {
      return list.numbers.size() == 1 && is_24(list.numbers[0]);
    };
    const bool aims_at_24 =
        std::ranges::any_of(tokens_,
                            [&](const Token& token) {
                              return token.is("game.name") &&
                                     beside(tokens_, token, -1).is("target.verb");
                            }) ||
        std::ranges::any_of(lists,
                            [&](const auto& list) { return is_lone_24(list) && is_target(list); });
    names_24_ = std::ranges::any_of(tokens_, &Token::is_24);
    if (std::erase_if(lists, is_lone_24) > 0 && found_.in_sentence) request_.commanded = true;
    const auto is_lone_card = [](const NumberList& list) {
      return list.numbers.size() == 1 && is_card(list.numbers[0]);
    };
    if (lists.size() < 2 || std::ranges::all_of(lists, is_lone_card)) return;
    auto last = ends_in_colon_and_target() ? lists.rbegin()
                                           : std::find_if(lists.rbegin(), lists.rend(), is_target);
    if (last == lists.rend() && !names_24_)
      last = std::find_if(lists.rbegin(), lists.rend(),
                          [&](const NumberList& list) { return is_asked_for(list); });
    if (last == lists.rend() || is_fourth_card(*last)) return;
    // In "make 24 to get 3 stars", the 3 is a stray.
    const bool is_stated = is_equals_sign(last->before) || has_sense(last->before, "option.target");
    const bool counts_something =
        !ends_clause(*last) &&
        !(has_sense(last->after, "target.source") &&
          !after(*last, 2).is_any({"minutes", "page.position", "time.hour"}));
    if (!is_stated && (aims_at_24 || (names_24_ && counts_something))) return;
    // In `10 = 1158`, only one side can be the hand.
    const NumberList& first = lists.front();
    if (is_target(first) && split_into_cards(first.numbers).empty()) last = std::prev(lists.rend());
    target_ = last->numbers.front();
    lists.erase(std::next(last).base());
    request_.commanded =
        request_.commanded || found_.in_sentence || lists.front().numbers.size() > cards_in_hand;
  }

  const Token& after(const NumberList& list, std::ptrdiff_t offset) const {
    return beside(tokens_, *list.numbers.back().token, offset);
  }

  /// A lone number with no noun after it, so that it counts nothing.
  bool ends_clause(const NumberList& list) const {
    std::ptrdiff_t offset = 1;
    while (!after(list, offset).is_punctuation() &&
           after(list, offset).is_any({"talk.filler", "ask.glue", "ask.why", "ask.allow"}))
      ++offset;
    return list.numbers.size() == 1 && !list.numbers[0].doubtful &&
           (after(list, offset).is_punctuation() || after(list, offset).is(Symbol::close));
  }

  bool has_before_it(const NumberList& list, std::initializer_list<Sense> senses) const {
    for (std::ptrdiff_t offset = -1; !after(list, offset).is_punctuation(); --offset) {
      if (after(list, offset).is_any(senses)) return true;
    }
    return false;
  }

  /// The 40 of "how do I arrive at 40?", whatever the verb.
  bool is_asked_for(const NumberList& list) const {
    return ends_clause(list) && could_be_target(list) &&
           has_before_it(list, {"ask.why", "ask.allow", "ask.asking", "target.verb", "page.aim"});
  }

  static bool could_be_target(const NumberList& list) {
    const Token& number = *list.numbers[0].token;
    return list.numbers.size() == 1 && !number.is_cheer() &&
           (number.is_digits() || number.whole() > king);
  }

  /// `25, 4, 3, 9 : 128`.
  bool ends_in_colon_and_target() const {
    const NumberList& hand = found_.lists.front();
    const NumberList& last = found_.lists.back();
    return hand.after == last.before && last.before != nullptr && last.before->is(Symbol::colon) &&
           last.after == nullptr && last.numbers.size() == 1 &&
           hand.numbers.size() >= cards_in_hand &&
           (hand.numbers.size() == cards_in_hand || last.numbers[0].token->spaced);
  }

  /// "Two are 2 and 3, one is 9, and the last is 5".
  bool is_fourth_card(const NumberList& list) const {
    std::size_t count = 0;
    for (const NumberList& each : found_.lists) {
      if (!std::ranges::all_of(each.numbers, is_card)) return false;
      count += each.numbers.size();
    }
    return count == cards_in_hand && has_sense(list.before, "operator.equals") &&
           !list.before->is("target.verb");
  }

  /// Leaves one list: the hand among stray numbers, or else all the numbers together.
  bool choose_list() {
    auto& lists = found_.lists;
    auto hand = std::ranges::find_if(
        lists, [](const NumberList& list) { return list.numbers.size() >= cards_in_hand; });
    if (hand == lists.end()) {
      hand = std::ranges::find_if(lists, [](const NumberList& list) {
        return list.is_run() && !split_into_cards(list.numbers).empty();
      });
    }
    const auto is_hand_or_stray = [&](const NumberList& list) {
      const bool is_pair =
          list.numbers.size() == 2 && (list.numbers[1].link != nullptr || names_24_);
      return &list == &*hand || list.is_run() || is_pair;
    };
    if (hand != lists.end() && std::ranges::all_of(lists, is_hand_or_stray)) {
      for (const NumberList& list : lists) {
        const bool is_in_doubt = !names_24_ || has_before_it(list, {"page.instead"});
        if (&list != &*hand && could_be_target(list) && !target_ && is_in_doubt)
          second_target_ = list.numbers[0];
      }
      std::iter_swap(hand, lists.begin());
      return true;
    }

    NumberList all;
    std::size_t longest = 0;
    for (const NumberList& list : lists) {
      std::ranges::copy(list.numbers, std::back_inserter(all.numbers));
      longest = std::max(longest, list.numbers.size());
    }
    const bool are_cards =
        all.numbers.size() == cards_in_hand && std::ranges::all_of(all.numbers, is_card);
    if (!are_cards && is_chatter() && longest < cards_in_hand - 1) return false;
    // The "three" of "the other three are 2, 7 and 9" is no card.
    const auto spelled = std::ranges::count_if(
        all.numbers, [](const Listed& number) { return number.token->form >= Form::spelled; });
    scattered_ =
        !are_cards || spelled == 1 ||
        foreign_words(tokens_) > (names_24_ ? 6 * max_foreign_words : max_foreign_words / 2);
    lists.front() = std::move(all);
    return true;
  }

  /// "Pages 10, 11, 12 and 13", or any list in a long sentence that never comes to the game.
  bool is_something_else(const NumberList& list) const {
    if (list.numbers.size() != cards_in_hand || !context_.demands.sums.empty()) return false;
    const bool is_counted = beside(tokens_, *list.numbers[0].token, -1).is("page.numbered") ||
                            after(list, 1).is("page.numbered");
    return is_counted || (!names_24_ && !target_ && foreign_words(tokens_) > max_foreign_words &&
                          !has(tokens_, "page.numbers"));
  }

  /// A number at either end of the list may be the game's name or the target.
  void take_end_of(NumberList& list) {
    Numbers& numbers = list.numbers;
    if (numbers.size() == cards_in_hand || list.is_run()) return;
    if (take_countdown_target(numbers)) return;
    const Listed first = numbers.front();
    const Numbers rest(numbers.begin() + 1, numbers.end());
    const bool is_run = rest.size() == 1 && !split_into_cards(rest).empty();
    const bool follows_verb = has_sense(list.before, "target.verb");
    const bool is_target = follows_verb && !list.before->is("command.solve") && !target_ &&
                           (is_run || rest.size() == cards_in_hand);
    const bool are_cards = rest.size() == cards_in_hand && std::ranges::all_of(rest, is_card);
    const bool is_name =
        is_24(first) && (is_run || are_cards || (follows_verb && !first.token->spaced));
    if (is_target) target_ = first;
    if (is_target || is_name) {
      numbers = rest;
      numbers.front().link = nullptr;
    } else if (rest.size() == cards_in_hand && ends_in_aside(numbers)) {
      numbers.pop_back();
    }
  }

  /// Countdown's target stands beside its six tiles, and is larger than any of them.
  bool take_countdown_target(Numbers& numbers) {
    // Countdown states this rule either way, even where all the numbers must be used.
    const bool takes_some =
        context_.demands.rules.subset.has_value() || context_.situation.takes_some;
    if (target_ || !takes_some || numbers.size() != solver::max_numbers + 1) return false;
    const auto largest =
        std::ranges::max_element(numbers, {}, [](const Listed& one) { return one.token->whole(); });
    if (largest != numbers.begin() && largest != numbers.end() - 1) return false;
    target_ = *largest;
    numbers.erase(largest);
    return true;
  }

  /// Whether the last of five numbers is the usual target or a cheer.
  bool ends_in_aside(const Numbers& numbers) const {
    const bool needs_four = !fits(numbers.size());
    if (numbers.back().token->is_cheer()) return needs_four;
    return is_24(numbers.back()) && !target_ &&
           (needs_four || std::all_of(numbers.begin(), numbers.end() - 1, is_card));
  }

  std::optional<Complaint> fault_in_writing(const Numbers& numbers) const {
    if (numbers.size() == 1 && is_chatter()) return std::nullopt;
    for (const Listed& number : numbers) {
      const bool is_signed = number.is_negative() && number.token->is_whole() && numbers.size() > 1;
      if (!number.is_plain() && !is_signed) return out_of_range(number);
    }
    // In `-1-2-3-4`, nobody can tell a sign from a separator.
    if (numbers.size() > 1 && (!is_evenly_joined(numbers) || numbers.front().is_negative())) {
      // The first may be linked to a word that was dropped, as the `a` of "do a-2 5 6 7" is.
      const auto linked = std::ranges::find_if(numbers.begin() + 1, numbers.end(), &Listed::link);
      if (linked != numbers.end()) {
        return out_of_range(context_.quote({std::prev(linked)->token, linked->token + 1}));
      }
    }
    return std::nullopt;
  }

  /// The dash of a bare `-1 4 5 6` may as well mark an item of a list.
  bool opens_with_doubtful_dash(const NumberList& list) const {
    return !request_.commanded && !found_.in_sentence && !target_ &&
           context_.text.starts_with('-') && list.numbers.front().is_negative() &&
           std::ranges::count_if(list.numbers, &Listed::is_negative) == 1;
  }

  Complaint sign_or_bullet(const Numbers& listed, std::vector<int> numbers) const {
    const std::string with_sign = suggestion(numbers);
    numbers.front() = -numbers.front();
    return {"complaint.sign_or_bullet",
            {{"text", context_.quote(listed.front().written)}},
            {with_sign, suggestion(numbers)}};
  }

  HandReading from_run(const Numbers& run) const {
    auto readings = split_into_cards(run);
    if (is_chatter()) {
      // A year or a price in a sentence is no hand.
      if (readings.empty() || std::ranges::count(readings.front(), 0) > 0 ||
          foreign_words(tokens_) > (names_24_ ? max_foreign_words : 2))
        return {};
    }
    if (readings.size() == 1) return puzzle_of(std::move(readings.front()));

    const std::string typed = context_.quote({run.front().token, run.back().token + 1});
    if (readings.empty()) return Complaint{"complaint.no_split", {{"text", typed}}};
    Complaint complaint{"complaint.two_readings"};
    std::vector<std::string> hands;
    for (const auto& reading : readings) {
      hands.push_back(fmt::to_string(fmt::join(reading, " ")));
      complaint.suggestions.push_back(suggestion(reading));
    }
    const std::string last = std::move(hands.back());
    hands.pop_back();
    complaint.arguments = {
        {"text", typed}, {"first", fmt::to_string(fmt::join(hands, ", "))}, {"second", last}};
    return complaint;
  }

  HandReading wrong_count(const Numbers& listed, const std::vector<int>& numbers) const {
    if (is_chatter() && numbers.size() < cards_in_hand - 1) return {};
    const bool takes_any = request_.commanded && !request_.four_only;
    Complaint complaint{takes_any ? "complaint.count_range" : "complaint.count",
                        {{"count", std::to_string(numbers.size())},
                         {"numbers", briefly(listed)},
                         {"min", std::to_string(solver::min_numbers)},
                         {"max", std::to_string(solver::max_numbers)}}};
    for (const auto& reading : split_into_cards(listed)) {
      complaint.suggestions.push_back(suggestion(reading));
    }
    if (!request_.four_only && !solver::find_fault({.numbers = numbers})) {
      complaint.suggestions.push_back(suggestion(numbers));
    }
    return complaint;
  }

  std::string briefly(const Numbers& listed) const {
    std::vector<std::string> shown;
    for (const Listed& number : listed) {
      if (shown.size() == max_numbers_repeated) {
        shown.emplace_back("…");
        break;
      }
      const int value = number.token->whole();
      shown.push_back(value > solver::max_number ? context_.quote(*number.token)
                                                 : std::to_string(number.value()));
    }
    return fmt::to_string(fmt::join(shown, " "));
  }

  HandReading puzzle_of(std::vector<int> numbers) const {
    // Something was said of the face cards that could not be read.
    const bool has_face = std::ranges::any_of(
        tokens_, [](const Token& card) { return card.form == Form::card && card.whole() > 10; });
    if (has_face && has(tokens_, "page.faces")) return Complaint{"complaint.card_values"};
    if (scattered_) return Complaint{"complaint.scattered", {}, {suggestion(numbers)}};
    if (second_target_ && !fault_in_target(*second_target_, context_)) {
      const int other = second_target_->token->whole();
      return Complaint{
          "complaint.which_target",
          {{"number", std::to_string(other)}},
          {context_.command_for(request_.command, numbers, other), suggestion(numbers)}};
    }
    auto exercise = game::Exercise::of({std::move(numbers), target()});
    exercise.names_24 = names_24_ && std::ranges::count(exercise.written, game::usual_target) == 0;
    context_.demands.rules.apply_to(exercise);
    context_.demands.add_frame(exercise, found_.lists.front().numbers.front().token->text.data());
    if (auto complaint = fault_in_rules(exercise)) return std::move(*complaint);
    return exercise;
  }

  int target() const { return target_ ? target_->token->whole() : game::usual_target; }

  std::string suggestion(const std::vector<int>& numbers) const {
    return context_.command_for(request_.command, numbers, target());
  }

  Complaint out_of_range(const Listed& number) const {
    return out_of_range(context_.quote(number.written));
  }

  static Complaint out_of_range(std::string typed) {
    return {"complaint.number_range",
            {{"number", std::move(typed)}, {"max", std::to_string(solver::max_number)}}};
  }

  Tokens tokens_;
  HandRequest request_;
  const Context& context_;
  NumberLists found_;
  std::optional<Listed> target_;
  /// A number that may be the target too, so that only its sender can tell.
  std::optional<Listed> second_target_;
  bool names_24_ = false;
  /// The numbers were gathered from all over the message, and are only a guess.
  bool scattered_ = false;
};

}  // namespace

HandReading read_hand(Tokens tokens, HandRequest request, const Context& context) {
  return HandFinder(tokens, request, context).run();
}

std::optional<Complaint> fault_in_rules(const game::Exercise& exercise) {
  const auto fault = exercise.fault();
  if (!fault) return std::nullopt;
  return Complaint{game::complaint_key(*fault),
                   {{"max", std::to_string(solver::max_numbers_with_powers)}}};
}

bool states_target(Tokens tokens, const game::Exercise& exercise) {
  return exercise.puzzle.target != game::usual_target ||
         std::ranges::any_of(tokens, [&](const Token& token) {
           const Token& before = beside(tokens, token, -1);
           return token.is_24() && (before.is(Symbol::equals) || before.is("target.verb"));
         });
}

Listed lone_target(Tokens tokens) {
  const auto lists = find_number_lists(tokens).lists;
  if (const Token* name = find(tokens, "game.name"); name != nullptr && lists.empty())
    return {name, {name, 1}};
  return lists.size() == 1 && is_target(lists.front()) ? lists.front().numbers.front() : Listed{};
}

std::optional<Complaint> fault_in_target(const Listed& target, const Context& context) {
  if (target.is_plain() && target.token->whole() <= solver::max_target) return std::nullopt;
  return Complaint{
      "complaint.target_range",
      {{"number", context.quote(target.written)}, {"max", std::to_string(solver::max_target)}}};
}

bool is_plain_hand(Tokens tokens) {
  std::size_t cards = 0;
  bool after_card = false;
  for (const Token& token : tokens) {
    if (token.is(Symbol::comma) || token.is(Symbol::suit)) {
      after_card = false;
    } else if (token.is(Symbol::line_break) && (cards == 0 || cards == cards_in_hand)) {
      continue;
    } else if (!is_card({.token = &token}) || token.form == Form::spelled ||
               token.text.starts_with('0') || (after_card && !token.spaced)) {
      return false;
    } else {
      after_card = true;
      ++cards;
    }
  }
  return cards == cards_in_hand;
}

}  // namespace bot24::reading
