#include "bot/reading/stated_rules.hpp"

namespace bot24::reading {
namespace {

/// How many tokens may stand between a thing and what is said of it.
constexpr std::size_t reach = 6;
constexpr std::ptrdiff_t operation_count = 4;

using Rule = std::optional<bool> StatedRules::*;

bool names_operation(const Token& token) {
  return token.is("ask.noun.operation") || token.is_operator() || token.text == "x";
}

bool is_noun(const Token& token) {
  return !token.member_of("ask.noun").empty() || !token.member_of("ask.rule").empty();
}

bool ends_clause(const Token& token) { return token.is_punctuation() || token.is_digits(); }

/// Whether something is forbidden or allowed, and the tokens that say so, with the thing itself.
struct Stance {
  bool forbids;
  Tokens words;
};

class RuleFinder {
 public:
  explicit RuleFinder(Tokens phrases) : tokens_(phrases) {}

  RuleReading run() && {
    const bool lists_all = std::ranges::count_if(tokens_, names_operation) >= operation_count;
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      const Token& token = tokens_[i];
      take_blanks(i);
      if (token.is("ask.rule.ordered")) take_named(i, &StatedRules::ordered);
      if (token.is("ask.rule.no_brackets")) take_named(i, &StatedRules::no_brackets);
      if (token.is("ask.rule.no_fractions")) take_named(i, &StatedRules::no_fractions);
      if (token.is("ask.noun.brackets")) take(stance_on(i), &StatedRules::no_brackets);
      if (token.is("ask.noun.fractions")) take(stance_on(i), &StatedRules::no_fractions);
      if (token.is("ask.noun.rearranging")) take(stance_on(i), &StatedRules::ordered);
      if (token.is("ask.noun.order")) take(stance_on_order(i), &StatedRules::ordered);
      if (token.is("ask.noun.whole")) take(only(i), &StatedRules::no_fractions);
      take_unsupported(i, lists_all);
      if (auto stance = token.is("ask.noun.powers") ? stance_on(i) : std::nullopt) {
        stance->forbids = !stance->forbids;
        take(stance, &StatedRules::powers);
      }
    }
    return std::move(found_);
  }

 private:
  const Token& at(std::size_t index) const { return token_at(tokens_, index); }
  Tokens between(std::size_t a, std::size_t b) const {
    return tokens_.subspan(std::min(a, b), (a > b ? a - b : b - a) + 1);
  }

  void set(Rule rule, bool value, const Token& word) {
    found_.rules.*rule = value;
    found_.placed.push_back({word.text.data()});
    found_.placed.back().rule.*rule = value;
  }

  void take(const std::optional<Stance>& stance, Rule rule) {
    if (!stance) return;
    set(rule, stance->forbids, stance->words.front());
    for (const Token& token : stance->words) {
      if (!token.is(Symbol::number)) found_.words.push_back(token.text);
    }
  }

  /// "In order", but "not in order".
  void take_named(std::size_t i, Rule rule) {
    const bool is_lifted = at(i).is("ask.rule.ordered") && at(i - 1).is("ask.not");
    take(Stance{!is_lifted, between(is_lifted ? i - 1 : i, i)}, rule);
  }

  /// The nearest token of that sense in the same clause, on the side that `step` leads to.
  std::optional<std::size_t> find(std::size_t from, int step, std::string_view sense) const {
    std::size_t place = from;
    for (std::size_t distance = 0; distance < reach; ++distance) {
      place += static_cast<std::size_t>(step);
      if (ends_clause(at(place))) break;
      if (at(place).is(sense)) return place;
    }
    return std::nullopt;
  }

  std::optional<std::size_t> near(std::size_t i, std::string_view sense) const {
    const auto before = find(i, -1, sense);
    return before ? before : find(i, 1, sense);
  }

  std::optional<Stance> stance_on(std::size_t i) const {
    const auto denial = find(i, -1, "ask.not");
    const auto leave = find(i, -1, "ask.allow");
    // In "no fractions but you can use brackets", the "no" is spent.
    const bool is_spent =
        denial && leave > denial && std::ranges::any_of(between(*denial, *leave), is_noun);
    if (denial && !is_spent) return Stance{true, between(*denial, i)};
    for (const auto& [sense, forbids] :
         {std::pair{"ask.not", true}, std::pair{"ask.allow", false}}) {
      const auto after = find(i, 1, sense);
      if (after && ends_statement(*after)) return Stance{forbids, between(i, *after)};
    }
    if (leave) return Stance{false, between(*leave, i)};
    return std::nullopt;
  }

  /// False if the word at `i` is about a thing that follows it.
  bool ends_statement(std::size_t i) const {
    for (++i; !ends_clause(at(i)); ++i) {
      if (is_noun(at(i))) return false;
    }
    return true;
  }

  std::optional<Stance> stance_on_order(std::size_t i) const {
    const auto denial = near(i, "ask.not");
    if (const auto free = near(i, "ask.order.free")) return Stance{false, between(*free, i)};
    if (const auto change = near(i, "ask.order.change")) {
      return Stance{denial.has_value(), between(std::min({i, *change, denial.value_or(i)}),
                                                std::max({i, *change, denial.value_or(i)}))};
    }
    const auto keep = near(i, "ask.order.keep");
    if (!keep) return std::nullopt;
    const bool is_lifted =
        denial && *denial < *keep && !std::ranges::any_of(between(*denial, *keep - 1), is_noun);
    return Stance{!is_lifted, between(*keep, i)};
  }

  std::optional<Stance> only(std::size_t i) const {
    const auto word = near(i, "ask.only");
    return word ? std::optional(Stance{true, between(*word, i)}) : std::nullopt;
  }

  /// `lists_all`: the message names all four operations, which rules none of them out.
  void take_unsupported(std::size_t i, bool lists_all) {
    const Token& token = tokens_[i];
    // A dash, a slash or a star is as likely punctuation.
    const bool is_lone_sign = (token.text == "+" || token.text == "×" || token.text == "÷") &&
                              !at(i + 1).is_number() && !at(i + 1).is(Symbol::open);
    const bool is_operation = !lists_all && (token.is("ask.noun.operation") || is_lone_sign);
    std::optional<Stance> stance;
    if (is_operation) stance = only(i) ? only(i) : stance_on(i);
    if (stance && stance->forbids) found_.unsupported = stance->words;
    if (token.is("ask.noun.extras")) stance = stance_on(i);
    if (token.is("ask.noun.extras") && stance && !stance->forbids)
      found_.unsupported = stance->words;
    if (at(i - 1).is("ask.must") &&
        (is_operation || token.is("ask.noun.brackets") || token.is("ask.noun.fractions"))) {
      found_.unsupported = between(i - 1, i);
    }
    if (token.is("ask.rule.unknown")) found_.unsupported = between(i, i);
  }

  /// Numbers with a blank to fill between each two.
  void take_blanks(std::size_t start) {
    const auto is_blank = [](const Token& token) { return token.is("ask.blank"); };
    if (!at(start).is_digits() || (is_blank(at(start - 1)) && at(start - 2).is_digits())) return;
    std::vector<std::string_view> blanks;
    std::size_t numbers = 1;
    std::size_t end = start + 1;
    while (true) {
      std::size_t next = end;
      while (is_blank(at(next))) ++next;
      if (next == end || !at(next).is_digits()) break;
      for (; end < next; ++end) blanks.push_back(at(end).text);
      ++end;
      ++numbers;
    }
    // Without a target, `3_3_8_8` only has odd separators.
    const bool is_drawn = numbers > 2 && static_cast<unsigned char>(blanks.front().front()) >= 0x80;
    if (numbers < 2 || (!at(end).is(Symbol::equals) && !is_drawn)) return;
    set(&StatedRules::ordered, true, at(start + 1));
    found_.words.insert(found_.words.end(), blanks.begin(), blanks.end());
  }

  Tokens tokens_;
  RuleReading found_;
};

}  // namespace

RuleReading read_rules(Tokens phrases) { return RuleFinder(phrases).run(); }

}  // namespace bot24::reading
