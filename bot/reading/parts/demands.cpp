#include "bot/reading/parts/demands.hpp"

#include "bot/reading/parts/operations.hpp"
#include "bot/reading/parts/parts.hpp"

namespace bot24::reading {
namespace {

using game::StatedRules;

/// How many tokens may stand between a thing and what is said of it.
constexpr std::size_t reach = 10;
constexpr std::size_t operation_count = 4;

enum Stance { mentions, forbids, allows, insists };
enum class Effect { usual, sets, lifts, unsupported };

/// What each stance on a thing comes to.
struct Topic {
  Sense noun;
  std::array<Effect, 4> effects;
  std::optional<bool> StatedRules::* rule = nullptr;
};

using enum Effect;
constexpr auto topics = std::to_array<Topic>({
    {"ask.rule.no_brackets", {sets, sets, sets, sets}, &StatedRules::no_brackets},
    {"ask.rule.no_fractions", {sets, sets, sets, sets}, &StatedRules::no_fractions},
    {"ask.rule.subset", {sets, usual, sets, sets}, &StatedRules::subset},
    {"ask.rule.nearest", {sets, sets, sets, sets}, &StatedRules::nearest},
    {"ask.rule.missing_card", {sets, sets, sets, sets}, &StatedRules::missing_card},
    {"ask.rule.unknown", {unsupported, usual, unsupported, unsupported}},
    {"ask.noun.brackets", {usual, sets, lifts, unsupported}, &StatedRules::no_brackets},
    {"ask.noun.fractions", {usual, sets, lifts, unsupported}, &StatedRules::no_fractions},
    {"ask.noun.rearranging", {usual, sets, lifts, lifts}, &StatedRules::ordered},
    {"ask.noun.powers", {usual, lifts, sets, unsupported}, &StatedRules::powers},
    {"page.other_operations", {unsupported, usual, unsupported, unsupported}},
    {"ask.noun.extras", {usual, usual, unsupported, unsupported}},
    {"page.negatives", {usual, unsupported, usual, unsupported}},
    {"page.some", {unsupported, usual, unsupported, unsupported}},
});

bool is_noun(const Token& token) { return token.is_any({"ask.noun", "ask.rule", "page.some"}); }

bool names_operation(const Token& token) {
  return token.is_operator() || (token.is("ask.noun.operation") && token.is(Symbol::word));
}

/// The commas of a list of numbers or of operations end no clause.
bool starts_clause(Tokens tokens, std::size_t i) {
  const Token& token = tokens[i];
  const Token& next = token_at(tokens, token_at(tokens, i + 1).is("hand.and") ? i + 2 : i + 1);
  if (token.is(Symbol::comma)) {
    return token.text != "、" && !(next.is(Symbol::markup) && tokens[i - 1].is(Symbol::markup)) &&
           !(names_operation(tokens[i - 1]) && (names_operation(next) || is_noun(next)));
  }
  const bool is_aside = token.is(Symbol::open) && next.is(Symbol::word);
  return is_aside || (token.is(Symbol::close) && tokens[i - 1].is(Symbol::word)) ||
         (token.is_punctuation() && !token.is(Symbol::markup));
}

/// "Use all the numbers" and "with all six" do, but not "use each once" or "you can use them all".
bool demands_all_numbers(Tokens clause) {
  const Token* every = find(clause, "page.every");
  return every != nullptr &&
         (has(clause, "page.use") || beside(clause, *every, -1).is("ask.allow")) &&
         !has_any(clause, {"ask.not", "ask.noun", "ask.rule.subset", "ask.step", "ask.way",
                           "page.all_operations", "page.count", "page.leave", "page.operators"});
}

class DemandFinder {
 public:
  explicit DemandFinder(Tokens tokens)
      : message_(tokens),
        clauses_(cut_into_parts(tokens, starts_clause)),
        is_spent_(tokens.size()) {}

  Demands run() && {
    take_sums();
    for (const Tokens clause : clauses_) {
      clause_ = clause;
      is_understood_ = false;
      take_operations();
      for (std::size_t i = 0; i < clause.size(); ++i) {
        const bool is_new_cue = at(i).cue != at(i - 1).cue || at(i).senses != at(i - 1).senses;
        if (at(i).is_any({"ask", "page"}) && is_new_cue) take_topic(i);
      }
      if (!is_understood_ && is_unclear()) found_.unclear = clause;
    }
    if (found_.unsupported.empty() && !names_all_operations_) found_.unsupported = some_operations_;
    take_missing_card();
    for (std::size_t i = 0; i < message_.size(); ++i) {
      if (is_spent_[i]) continue;
      found_.rest.push_back(message_[i]);
      if (i > 0 && is_spent_[i - 1]) found_.rest.back().spaced = true;
    }
    return std::move(found_);
  }

 private:
  struct Statement {
    Stance stance;
    Tokens words;
  };

  const Token& at(std::size_t index) const { return token_at(clause_, index); }

  /// From one token to another, with all of the cues at either end.
  Tokens between(std::size_t a, std::size_t b) const {
    auto [first, last] = std::pair{std::min(a, b), std::max(a, b)};
    while (at(first).cue != nullptr && at(first - 1).cue == at(first).cue) --first;
    while (at(last).cue != nullptr && at(last + 1).cue == at(last).cue) ++last;
    return clause_.subspan(first, last - first + 1);
  }

  /// The nearest token of that sense, on the side that `step` leads to.
  std::optional<std::size_t> seek(std::size_t from, int step, Sense sense) const {
    std::size_t place = from + static_cast<std::size_t>(step);
    for (std::size_t distance = 0; distance < reach && place < clause_.size(); ++distance) {
      if (at(place).is_digits() && !at(place).is("ask")) break;
      if (at(place).is(sense)) return place;
      place += static_cast<std::size_t>(step);
    }
    return std::nullopt;
  }

  std::optional<std::size_t> near(std::size_t i, Sense sense) const {
    const auto before = seek(i, -1, sense);
    return before ? before : seek(i, 1, sense);
  }

  Statement statement_on(std::size_t i) const {
    const auto denial = seek(i, -1, "ask.not");
    const auto leave = seek(i, -1, "ask.allow");
    // In "no fractions but you can use brackets", the "no" is spent.
    const bool is_spent =
        denial && leave > denial && std::ranges::any_of(between(*denial, *leave), is_noun);
    if (denial && !is_spent) return {forbids, between(*denial, i)};
    // "You must use + − × ÷ and brackets" only lists what there is.
    const auto must = lists_operations_ ? std::nullopt : seek(i, -1, "ask.must");
    if (must && must >= leave) return {insists, between(*must, i)};
    for (const auto& [sense, stance] : {std::pair{Sense("ask.not"), forbids},
                                        {Sense("ask.allow"), allows},
                                        {Sense("ask.must"), insists}}) {
      const auto after = seek(i, 1, sense);
      if (after && std::ranges::none_of(clause_.subspan(*after), is_noun))
        return {stance, between(i, *after)};
    }
    return leave ? Statement{allows, between(*leave, i)} : Statement{mentions, between(i, i)};
  }

  template <class Value>
  void set(std::optional<Value> StatedRules::* rule, const Value& value, Tokens words) {
    found_.rules.*rule = value;
    found_.placed.push_back({words.front().text.data()});
    found_.placed.back().says.*rule = value;
    for (const Token& token : words) {
      if (!token.is(Symbol::number) || token.is_any({"ask.rule", "ask.blank", "page.missing_card",
                                                     "ask.operations.at_least_once"}))
        is_spent_[static_cast<std::size_t>(&token - message_.data())] = true;
    }
    is_understood_ = true;
  }

  bool is_spent(const Token& token) const {
    return is_spent_[static_cast<std::size_t>(&token - message_.data())];
  }

  void take_sums() {
    const auto asks_for_brackets = [](Tokens clause) {
      return has(clause, "ask.noun.brackets") && has_any(clause, {"page.fill", "page.some"}) &&
             !has(clause, "ask.not");
    };
    found_.sums = find_open_sums(
        message_, {.signs = has(message_, "page.fill") &&
                            has_any(message_, {"page.operators", "ask.noun.operation"}),
                   .brackets = std::ranges::any_of(clauses_, asks_for_brackets)});
    if (found_.sums.empty()) return;
    const std::vector<Token> asked = questions_and_answers(message_);
    std::erase_if(found_.sums, [&](const OpenSum& sum) {
      const auto is_asked = [&](const Token& token) {
        return std::ranges::any_of(
            asked, [&](const Token& one) { return one.text.data() == token.text.data(); });
      };
      return std::ranges::none_of(sum.tokens, is_asked);
    });
    for (const OpenSum& sum : found_.sums) {
      set(&StatedRules::ordered, true, sum.tokens);
      // The rule is the hand's own, so it must stand after the hand's start.
      found_.placed.back().place = sum.tokens.back().text.data();
    }
  }

  /// Three numbers are no hand, so a blank or a question beside them asks for the fourth.
  void take_missing_card() {
    if (!found_.sums.empty()) return;
    const Tokens blank = find_blank_card(message_);
    if (blank.empty() && !has(message_, "page.missing_card")) return;
    const std::vector<Token> asked = questions_and_answers(message_);
    const auto cards = std::ranges::count_if(asked, [&](const Token& token) {
      const Token& before = beside(asked, token, -1);
      return token.is_number() && !token.doubtful && !token.is_24() &&
             !token.is_any({"page.missing_card", "ask.blank", "ask.rule", "page.words"}) &&
             !before.is(Symbol::equals) && !before.is("target.verb");
    });
    if (!blank.empty() && (cards == 3 || found_.rules.missing_card))
      return set(&StatedRules::missing_card, true, blank);
    clause_ = message_;
    if (const Token* words = cards == 3 ? find(message_, "page.missing_card") : nullptr) {
      const auto place = static_cast<std::size_t>(words - message_.data());
      set(&StatedRules::missing_card, true, between(place, place));
    }
  }

  /// Whether the clause speaks only of how the game always goes, or of how to reply.
  bool is_usual() const {
    const bool uses_them_all = has(clause_, "page.every") &&
                               has_any(clause_, {"page.numbers", "page.use", "ask.must"}) &&
                               !has(clause_, "ask.step");
    return uses_them_all || lists_operations_ || count_digits(clause_) > 2 || clause_.size() < 3 ||
           std::ranges::any_of(clause_, &Token::is_24) ||
           has_any(clause_, {"page.usual", "ask.stuck", "ask.way", "ask.answer", "ask.hint",
                             "ask.tell", "ask.explain", "target.verb", "command.impossible"});
  }

  /// Whether the clause demands or permits something that no topic covers.
  bool is_unclear() const {
    if (const Token* demand = find(clause_, "page.demand")) {
      // Before the word there may only be who said so: "Miss says we must use all six".
      const Tokens after(demand, &clause_.back() + 1);
      const bool has_subject = has_any(
          {clause_.data(), demand}, {"page.aim", "page.numbers", "page.operators", "page.every"});
      const Tokens content = after.size() > 2 && !has_subject ? after : clause_;
      const bool has_limit = count_digits(content) == 1 && !has(content, "hand.counter") &&
                             !has_any(content, {"page.unit", "page.usual"}) &&
                             !has(clause_, "page.aim") &&
                             std::ranges::none_of(content, &Token::is_24);
      return !is_usual() || has_limit || foreign_words(content) > 0 ||
             has(content, "page.position");
    }
    if (is_usual() && !has(clause_, "ask.not")) return false;
    if (has_any(clause_, {"page.usual", "ask.stuck", "ask.why", "target.verb", "game.name"}) ||
        count_digits(clause_) > 2)
      return false;
    const bool is_about_cards = has_any(clause_, {"page.numbers", "page.operators"});
    const int signs = (is_about_cards ? 1 : 0) + (has(clause_, "page.use") ? 1 : 0) +
                      (foreign_words(clause_) > 0 ? 1 : 0);
    if (has(clause_, "ask.not")) return signs > 1;
    return has(clause_, "page.leave") && has(clause_, "page.numbers") &&
           !has_any(clause_, {"page.operators", "page.worth"});
  }

  void take_topic(std::size_t i) {
    const Token& token = at(i);
    if (token.is("ask.noun.order")) take_order(i);
    if (token.is("ask.rule.ordered")) {
      const bool is_lifted = at(i - 1).is("ask.not");
      set(&StatedRules::ordered, !is_lifted, between(is_lifted ? i - 1 : i, i));
    }
    if (token.is("ask.noun.whole") && !has(clause_, "page.choice")) {
      const auto only = near(i, "ask.only") ? near(i, "ask.only") : near(i, "ask.must");
      if (only) set(&StatedRules::no_fractions, true, between(*only, i));
    }
    // "You need not use them all", but not "no card twice".
    if (token.is("page.every") && seek(i, -1, "ask.not") &&
        has_any(clause_, {"page.use", "ask.must"}) &&
        !has_any(clause_, {"ask.noun.extras", "ask.stuck", "page.operators"}))
      set(&StatedRules::subset, true, between(*seek(i, -1, "ask.not"), i));
    if (token.is("ask.rule.countdown")) {
      const bool takes_all = std::ranges::any_of(clauses_, demands_all_numbers);
      set(&StatedRules::subset, !takes_all || found_.rules.subset.value_or(false), between(i, i));
      set(&StatedRules::nearest, true, between(i, i));
      set(&StatedRules::no_fractions, true, between(i, i));
    }
    if (token.is("page.every") && seek(i, -1, "ask.not") && has(clause_, "page.operators"))
      is_understood_ = true;
    if (token.is("page.red") && std::ranges::count(message_, Symbol::suit, &Token::symbol) > 1)
      found_.unsupported = clause_;

    const auto* topic =
        std::ranges::find_if(topics, [&](const Topic& one) { return token.is(one.noun); });
    if (topic == topics.end()) return;
    const auto [stance, words] = statement_on(i);
    if (token.is("ask.noun.brackets") && (stance != forbids || has(clause_, "page.some")))
      found_.wants_brackets = true;
    const bool is_listed = stance == mentions && lists_operations_ && token.is("ask.noun.powers");
    const bool is_demanded =
        stance == mentions && !lists_operations_ && has(clause_, "page.demand");
    const Effect effect = topic->effects.at(is_listed                    ? allows
                                            : is_demanded && topic->rule ? insists
                                                                         : stance);
    // Signs may be repeated, where cards may not.
    const bool repeats_signs = is_about_operators_ && token.is("ask.noun.extras");
    // "The brackets must be put back" is the exercise itself.
    const bool is_about_sum = !found_.sums.empty() && !token.is("ask.rule.unknown") &&
                              has(clause_, "ask.noun.brackets") && !has(clause_, "page.count") &&
                              !has(clause_, "hand.pair");
    if (repeats_signs ? stance == forbids : effect == unsupported && !is_about_sum)
      found_.unsupported = clause_;
    if (effect == sets || effect == lifts)
      set(topic->rule, effect == sets, token.is("ask.rule") ? between(i, i) : words);
    is_understood_ = is_understood_ || stance != mentions;
  }

  void take_order(std::size_t i) {
    const auto denial = near(i, "ask.not");
    if (const auto free = near(i, "ask.order.free")) {
      set(&StatedRules::ordered, false, between(*free, i));
    } else if (const auto change = near(i, "ask.order.change")) {
      const auto [first, last] = std::minmax({i, *change, denial.value_or(i)});
      set(&StatedRules::ordered, denial.has_value(), between(first, last));
    } else if (const auto keep = near(i, "ask.order.keep")) {
      const bool is_lifted =
          denial && *denial < *keep && std::ranges::none_of(between(*denial, *keep - 1), is_noun);
      set(&StatedRules::ordered, !is_lifted, between(*keep, i));
    }
  }

  /// Naming all four operations rules nothing out. Naming some does, and so does counting them.
  void take_operations() {
    const bool is_demand = has_any(clause_, {"page.demand", "ask.not", "ask.must"});
    std::vector<const Token*> named;
    bool is_sure = false;
    for (std::size_t i = 0; i < clause_.size(); ++i) {
      const Token& token = at(i);
      const bool is_in_sum = at(i - 1).ends_term() || (at(i + 1).starts_term() && named.empty());
      const bool is_same_name = token.is(Symbol::word) && token.cue == at(i - 1).cue;
      if (!names_operation(token) || is_same_name || is_spent(token) ||
          (is_in_sum && !token.is("ask.noun.operation")))
        continue;
      named.push_back(&token);
      // A dash or a star is as likely punctuation, and "add" an ordinary verb.
      const bool is_its_word =
          token.word != nullptr &&
          !token.is_any({"page.fill", "page.unit", "operator.negative", "ask.glue", "page.words"});
      is_sure = is_sure || token.is("ask.noun.operation") || token.text == "+" ||
                token.text == "×" || token.text == "÷" ||
                (is_its_word && (named.size() > 1 || is_demand)) ||
                (is_demand && i + 1 == clause_.size());
    }
    lists_operations_ = named.size() >= operation_count || has(clause_, "page.all_operations");
    names_all_operations_ = names_all_operations_ || lists_operations_;
    if (is_sure && !lists_operations_ && !take_operation_rules(named))
      (is_demand ? found_.unsupported : some_operations_) = clause_;

    const auto names_them = [&](const Token& token) {
      return token.is_any({"page.operators", "page.all_operations"}) ||
             (lists_operations_ && token.is_operator());
    };
    const Tokens said(std::ranges::find_if(clause_, names_them), clause_.end());
    is_about_operators_ =
        !said.empty() && !has_any(clause_, {"page.numbers", "ask.way"}) && count_digits(said) < 3;
    const bool limits_them = has(clause_, "page.demand") && has(clause_, "page.operators") &&
                             has(clause_, "page.count") && !has(clause_, "page.numbers");
    if (limits_them) found_.unsupported = clause_;
    if (is_about_operators_ && has_any(said, {"page.every", "page.count"}) &&
        (is_demand || !has(clause_, "ask.allow")))
      found_.unsupported = clause_;
  }

  bool take_operation_rules(std::span<const Token* const> named) {
    const auto said = read_operation_rules(clause_, named);
    if (!said) return false;
    only_ += said->only;
    forbidden_ += said->forbidden;
    required_ += said->required;
    const auto signs_where = [](const auto& belongs) {
      std::string signs;
      std::ranges::copy_if(std::string_view("+-*/"), std::back_inserter(signs), belongs);
      return signs;
    };
    const auto is_in = [](const std::string& signs, char sign) {
      return signs.find(sign) != signs.npos;
    };
    const std::string allowed = signs_where([&](char sign) {
      return (only_.empty() || is_in(only_ + required_, sign)) && !is_in(forbidden_, sign);
    });
    if (allowed.empty()) return false;
    set(&StatedRules::operators, allowed.size() < operation_count ? allowed : "", said->words);
    set(&StatedRules::required, signs_where([&](char sign) { return is_in(required_, sign); }),
        said->words);
    return true;
  }

  Tokens message_;
  std::vector<Tokens> clauses_;
  Tokens clause_;
  std::vector<bool> is_spent_;
  Demands found_;
  Tokens some_operations_;
  /// The signs that its clauses have named so far.
  std::string only_;
  std::string forbidden_;
  std::string required_;
  bool names_all_operations_ = false;
  /// These three are about the clause.
  bool lists_operations_ = false;
  bool is_about_operators_ = false;
  bool is_understood_ = false;
};

}  // namespace

void Demands::add_frame(game::Exercise& exercise, const char* first_number) const {
  for (const OpenSum& sum : sums) {
    if (first_number < sum.tokens.front().text.data() ||
        first_number > sum.tokens.back().text.data())
      continue;
    solver::Restrictions& restrictions = exercise.restrictions;
    restrictions.frame = sum.frame;
    restrictions.ordered = true;
    restrictions.missing_card = sum.lacks_number();
    restrictions.no_brackets =
        restrictions.no_brackets || (sum.is_partly_given() && !wants_brackets);
  }
}

/// A rule on a hand's line is that hand's, one between hands is for those that follow, and one
/// after the last is for all.
void Demands::apply_to(game::Exercise& exercise, std::span<const char* const> starts,
                       std::size_t hand) const {
  exercise = {{exercise.puzzle.numbers, exercise.puzzle.target}, exercise.written};
  for (const auto& [place, rule] : placed) {
    const auto before =
        static_cast<std::size_t>(std::ranges::lower_bound(starts, place) - starts.begin());
    const bool is_last = before == starts.size();
    const bool ends_one_line =
        is_last && placed.size() == 1 && std::find(starts[0], place, '\n') == place;
    const bool is_own =
        before > 0 && !ends_one_line &&
        std::string_view(starts[before - 1], place).find_first_of("\n;") == std::string_view::npos;
    if (is_own ? hand + 1 == before : is_last || hand >= before) rule.apply_to(exercise);
  }
  add_frame(exercise, starts[hand]);
}

Demands read_demands(Tokens tokens) { return DemandFinder(tokens).run(); }

}  // namespace bot24::reading
