#include "bot/game/coach/coach.hpp"

#include <fmt/ranges.h>

#include <regex>

#include "bot/game/deck/deck.hpp"
#include "bot/wording/methods.hpp"
#include "tests/solver/brute_force/formula.hpp"
#include "tests/support/catalogues.hpp"
#include "tests/support/game.hpp"

using namespace bot24;
using namespace bot24::test;
using game::Method;

namespace {

using Table = std::vector<brute_force::FormulaPtr>;

std::string value_text(const brute_force::Formula& pile) {
  return game::Fraction(pile.above, pile.below).text();
}

/// Calls `visit(table, step)` for each step that can be made, with the step in postfix.
void for_each_step(const Table& table, const auto& visit) {
  for (std::size_t left = 0; left < table.size(); ++left) {
    for (std::size_t right = 0; right < table.size(); ++right) {
      for (const char op : std::string_view(left == right ? "" : left < right ? "+-*/" : "-/")) {
        const auto joined = brute_force::join(table[left], op, table[right]);
        if (!joined) continue;
        Table next = table;
        next[left] = joined;
        next.erase(next.begin() + static_cast<std::ptrdiff_t>(right));
        visit(next,
              fmt::format("{} {} {}", value_text(*table[left]), value_text(*table[right]), op));
      }
    }
  }
}

Table table_of(const game::Hand& hand) {
  Table table;
  std::ranges::transform(hand, std::back_inserter(table), brute_force::number);
  return table;
}

struct Survey {
  game::Exercise exercise;
  std::vector<game::Step> steps;
  int dead_ends = 0;
  int ways_on = 0;

  /// Whether the brute force reaches the target. It compares every position on the way.
  bool compare_from(const Table& table) {
    if (table.size() == 1) return table[0]->is(exercise.puzzle.target);
    bool reaches = false;
    for_each_step(table, [&](const Table& next, const std::string& step) {
      const bool is_allowed =
          exercise.restrictions.operators.empty() ||
          exercise.restrictions.operators.find(step.back()) != std::string::npos;
      steps.push_back(game::read_postfix(step).value());
      if (is_allowed && compare_from(next)) reaches = true;
      steps.pop_back();
    });
    if (game::can_finish(exercise, steps) != reaches) {
      std::vector<std::string> made;
      std::ranges::transform(steps, std::back_inserter(made), game::postfix_of);
      FAIL(fmt::format("{} after {}", exercise.puzzle.numbers, made));
    }
    ++(reaches ? ways_on : dead_ends);
    return reaches;
  }
};

/// Someone who does what a hint says, and thinks of nothing themselves.
struct Follower {
  test::Player player;
  std::string hint_word;

  void wander(const game::Hand& hand, int steps, std::mt19937& random) const {
    Table table = table_of(hand);
    for (int made = 0; made < steps; ++made) {
      std::vector<std::pair<Table, std::string>> choices;
      for_each_step(table, [&](const Table& next, const std::string& step) {
        choices.emplace_back(next, step);
      });
      const auto& [next, step] = choices[random() % choices.size()];
      std::istringstream parts(step);
      std::string left;
      std::string right;
      std::string op;
      parts >> left >> right >> op;
      // A first step that makes the target is taken for an answer.
      if (player.says(fmt::format("check ({}){}({})", left, op, right)).kind() != Kind::hint)
        return;
      table = next;
    }
  }

  /// Returns how many hints it took.
  int reach_the_target() const {
    static const std::regex go_back("(?:Go back|退回) (\\d)");
    static const std::regex step(
        "(?:Start with|Next,|Finish with|先算|接着算|最后算) (.+? = [^ .]+?)(?:\\.|，|。)");
    std::string before;
    for (int hints = 1; hints < 12; ++hints) {
      const Played hint = player.says(hint_word);
      const std::string text = hint.text();
      INFO(text);
      REQUIRE(hint.kind() == Kind::hint);
      // The heading may differ by its number alone.
      const std::string said = text.substr(text.find('\n'));
      REQUIRE(said != std::exchange(before, said));
      std::smatch found;
      if (std::regex_search(text, found, go_back)) {
        for (int back = std::stoi(found[1]); back > 0; --back) player.says("undo");
      }
      if (!std::regex_search(text, found, step)) continue;
      const Played answer = player.says(found[1]);
      INFO(answer.text());
      if (answer.kind() == Kind::correct) return hints;
      REQUIRE(answer.kind() == Kind::hint);
      REQUIRE(answer.replies[0].can_finish != false);
    }
    FAIL("the hints led nowhere");
    return 0;
  }
};

game::Lesson lesson_for(const game::Hand& hand) {
  return game::hint({{hand}}, {}, 1).lesson.value();
}

}  // namespace

TEST_CASE("can_finish agrees with the brute force on every position of a sample of hands") {
  std::mt19937 random(24);
  std::vector<game::Exercise> sample{{{{3, 3, 8, 8}}},  {{{1, 1, 1, 1}}},     {{{0, 4, 6, 7}}},
                                     {{{-6, 1, 4, 4}}}, {{{2, 5, 7, 9}, 10}}, {{{1, 2, 3, 4}, 0}}};
  while (sample.size() < 40) sample.push_back({{game::card_hands()[random() % 1820].cards}});
  for (std::size_t place = 34; place < sample.size(); ++place)
    sample[place].restrictions.operators = "+-*";
  int dead_ends = 0;
  int ways_on = 0;
  for (const auto& exercise : sample) {
    Survey survey{exercise};
    survey.compare_from(table_of(exercise.puzzle.numbers));
    dead_ends += survey.dead_ends;
    ways_on += survey.ways_on;
  }
  CHECK(dead_ends > 15'000);
  CHECK(ways_on > 300);
}

TEST_CASE("each solvable card hand has a method, whose steps make 24 without a negative number") {
  std::map<std::string, int> hands;
  for (const auto& hand : game::card_hands()) {
    if (hand.solutions == 0) continue;
    CAPTURE(hand.cards);
    const auto solution = game::taught_solution({{hand.cards}}, solver::solve({hand.cards}).list);
    REQUIRE(solver::find_solution({hand.cards}, solution));
    const game::Lesson lesson = game::lesson_of(solution);
    ++hands[game::name_of(lesson.method)];
    game::Numbers left(hand.cards.begin(), hand.cards.end());
    for (const auto& step : lesson.steps) {
      REQUIRE(step.result.numerator() >= 0);
      REQUIRE((!hand.suits_kids || step.result.numerator() <= 81));
      left = game::after_step(left, step);
    }
    REQUIRE(left == game::Numbers{24});
  }
  // These are the figures in docs/playing.md.
  CHECK(hands == std::map<std::string, int>{{"product", 805},
                                            {"sum", 120},
                                            {"adjustment", 239},
                                            {"spare_numbers", 59},
                                            {"quotient", 25},
                                            {"two_factors", 46},
                                            {"backwards", 52},
                                            {"fraction", 16}});
}

TEST_CASE("a hand is taught by the first method that works, and each tip's example by that tip") {
  CHECK(lesson_for({2, 3, 4, 6}).method == Method::product);
  CHECK(lesson_for({6, 6, 6, 6}).method == Method::sum);
  CHECK(lesson_for({1, 2, 12, 12}).method == Method::spare_numbers);
  for (const auto& catalogue : catalogues().all()) {
    for (int place = 0; place <= static_cast<int>(Method::fraction); ++place) {
      const auto method = static_cast<Method>(place);
      std::istringstream example(wording::example_of(wording::ReplyWriter(catalogue), method));
      game::Hand hand(4);
      for (int& card : hand) example >> card;
      CAPTURE(hand);
      CHECK(lesson_for(hand).method == method);
    }
  }
}

TEST_CASE_METHOD(Game, "from any position, someone who only follows the hints reaches 24") {
  std::mt19937 random(28);
  int played = 0;
  for (const auto& hand : game::card_hands()) {
    if (hand.solutions == 0 || (!hand.needs_fraction && random() % 3 != 0)) continue;
    const auto cards = fmt::to_string(fmt::join(hand.cards, " "));
    const Follower follower{alone(cards), played % 2 == 0 ? "hint" : "提示"};
    CAPTURE(cards);
    follower.player.says((random() % 2 == 0 ? "play " : "solve ") + cards);
    follower.wander(hand.cards, static_cast<int>(random() % 3), random);
    REQUIRE(follower.reach_the_target() <= 5);
    ++played;
  }
  CHECK(played > 400);
}

TEST_CASE_METHOD(Game, "the hints can be followed under any rules, and for other targets") {
  const std::string exercise = GENERATE(
      "solve 2 3 5 7 11", "solve 1 2 3 4 5 6 = 100", "1 1 5 8 = 10", "solve 2 3 5 = 0", "solve 4 6",
      "solve -6, 1, 2, 7", "1 2 3 4 in order", "8 3 4 1 = 1 in order", "2 3 4 6 no brackets",
      "2 3 4 6 only + and ×", "2 3 4 6 must use ÷", "3 4 6 8 no fractions", "1 1 2 5 with powers",
      "(8○4)○(3○3)=24", "add brackets: 4+8÷2×4=24", "1 2 3 4 5=10 填运算符号",
      "103 from some of 100 3 47 71", "countdown 25 50 75 100 3 6 952", "3 5 7 ? = 24");
  CAPTURE(exercise);
  REQUIRE(solo.says(exercise).kind() == Kind::solutions);
  CHECK(Follower{solo, "hint"}.reach_the_target() <= game::max_hint_level);
}

TEST_CASE_METHOD(Game, "someone who plays alone is told of a dead end at once") {
  solo.says(GENERATE("3 7 8 9", "play 3 7 8 9"));
  const auto step = solo.says("9-7=2");
  CHECK(step.replies.at(0).can_finish == false);
  CHECK(step.suggestion() == "undo");
  CHECK_THAT(step.text(), !has("👍"));
  solo.says("2+8");
  CHECK_THAT(solo.says("hint").text(), has("Go back 2 steps"));
  CHECK(solo.says("undo").replies.at(0).can_finish == false);
  solo.says("undo");
  CHECK(solo.says("9-8=1").replies.at(0).can_finish == true);
  CHECK_THAT(solo.says("hint").text(), has("from 1 3 7") && has("Make 8 from 1 and 7"));
}

TEST_CASE_METHOD(Game, "a step that breaks the exercise's rules is a dead end") {
  solo.says("1 2 3 4 in order");
  CHECK(solo.says("1*4=4").replies.at(0).can_finish == false);
  solo.says("undo");
  CHECK(solo.says("3*4=12").replies.at(0).can_finish == true);
}

TEST_CASE_METHOD(Game, "against others, and on the ranked daily puzzle, a step gets no verdict") {
  const auto first_step = [](const Played& dealt) {
    const auto cards = dealt.puzzle().numbers;
    return fmt::format("{}-{}={}", cards[1], cards[0], cards[1] - cards[0]);
  };
  const auto on_daily = solo.says(first_step(solo.says("daily")));
  const auto in_round = ann.says(first_step(ann.says("/play")));
  for (const auto& step : {on_daily, in_round}) {
    CHECK_FALSE(step.replies.at(0).can_finish);
    CHECK_THAT(step.text(), !has("👍") && !has("can't"));
  }
  const auto child = alone("Child");
  CHECK(child.says(first_step(child.says("daily kids"))).replies.at(0).can_finish.has_value());
  const auto late = alone("Late");
  CHECK(late.says(first_step(late.says("yesterday"))).replies.at(0).can_finish.has_value());
}

TEST_CASE_METHOD(Game, "each hint says more than the last, and only three cost points") {
  const auto points_after = [&](int hints) {
    engine.seed(1);
    const auto player = alone(std::to_string(hints));
    const auto dealt = player.says("play hard");
    std::set<std::string> texts;
    for (int hint = 0; hint < hints; ++hint) texts.insert(player.says("hint").text());
    CHECK(std::ssize(texts) == hints);
    return player.says(dealt.solution()).replies.at(0).points.value();
  };
  CHECK(points_after(2) > points_after(3));
  CHECK(points_after(5) == points_after(3));
}

TEST_CASE_METHOD(Game, "an old hint's button repeats it for nothing, but not from a new position") {
  solo.says("play 3 7 8 9");
  const std::string button = solo.says("hint").suggestion();
  CHECK(solo.says(button).text() == solo.says(button).text());
  CHECK(solo.state().round.value().work.hints == 2);
  solo.says("9-8=1");
  solo.says(button);
  CHECK(solo.state().round.value().work.hints == 3);
}

TEST_CASE_METHOD(Game, "being stuck after a new step gets the next one, and not the answer") {
  solo.says("play 3 7 8 9");
  for (int hint = 0; hint < 3; ++hint) solo.says("hint");
  solo.says("9-8=1");
  CHECK_THAT(solo.says("what next?").text(), has("Next, 7 + 1 = 8"));
  CHECK(solo.says("what next?").kind() == Kind::round_over);
}

TEST_CASE_METHOD(Game, "hints, tips and the working share a method's words and its solution") {
  const auto tip = wording::tip_for(wording::ReplyWriter(catalogues()["en"]), Method::product);
  CHECK_THAT(solo.says("tips").text(), has(tip));
  CHECK_THAT(solo.says("hint 2 3 4 6").text(), has(tip));
  CHECK_THAT(solo.says("steps").text(), has(tip) && has("6 × 4 × (3 − 2) = 24"));
  const auto others = solo.says("any other way?");
  CHECK_THAT(others.text(), has(others.solution(0)) && has(others.solution(1)));
  CHECK_THAT(solo.says("explain the second one").text(), has(others.solution(1)));
  solo.says("steps 3 3 8 8");
  CHECK_THAT(solo.says("any other way?").text(), has("only way"));
  solo.says("play 2 3 4 6");
  CHECK_THAT(solo.says("skip").text(), has("6 × 4 × (3 − 2) = 24"));
}

TEST_CASE("any solution is explained by the sides that it is written with") {
  using solver::Expression;
  using enum solver::Operator;
  const Expression solution({Expression(4), subtract, Expression(1)}, multiply,
                            {Expression(3), add, Expression(5)});
  CHECK(game::lesson_of(solution).method == Method::two_factors);
}

TEST_CASE_METHOD(Game, "a hint's question can be answered with a number, at no cost") {
  solo.says(GENERATE("play 2 5 7 8", "2 5 7 8"));
  solo.says("hint");
  CHECK_THAT(solo.says("4").text(), has("Not 4") && has("□ × 8 = 24"));
  for (const auto* answer : {"3", "it is 3", "方框里是3", "三"})
    CHECK_THAT(solo.says(answer).text(), has("✅"));
  CHECK_THAT(solo.says("hint").text(), has("Hint 2"));
  CHECK(solo.says("3").notice() == "notice.whole_step");
}

TEST_CASE_METHOD(Game, "a first step that makes 24 can be gone on from, if that can work") {
  solo.says("play 3 7 7 8");
  const auto early = solo.says("3x8=24");
  CHECK(early.kind() == Kind::wrong);
  CHECK_THAT(early.text(), has("Go on from there"));
  solo.says("7-7=0");
  CHECK(solo.says("24+0=24").kind() == Kind::correct);
  solo.says("play 3 5 8 10");
  CHECK_THAT(solo.says("3x8=24").text(), !has("Go on"));
  CHECK(solo.state().round.value().work.steps.empty());
}

TEST_CASE_METHOD(Game, "undo takes back a wrong last step first, or as many as are named") {
  solo.says("play 2 5 7 8");
  solo.says("2*5=10");
  solo.says("10-8=2");
  CHECK_THAT(solo.says("2*7=14").text(), has("makes 14, not 24"));
  CHECK_THAT(solo.says("undo").text(), has("have 2 7"));
  CHECK_THAT(solo.says(solo.says("hint").suggestion()).text(), has("have 7 8 10"));
  solo.says("10-7=3");
  CHECK_THAT(solo.says("go back 2 steps").text(), has("have 2 5 7 8"));
}

TEST_CASE_METHOD(Game, "a hint never goes on from steps that have broken a rule") {
  solo.says("1 2 3 4 in order");
  CHECK_THAT(solo.says("2*1=2").text(), has("under your rules (in order)"));
  solo.says("2*3=6");
  CHECK_THAT(solo.says("hint").text(), has("under your rules") && has("Go back 2 steps"));
}

TEST_CASE_METHOD(Game, "a verdict on a step counts as looking the hand up") {
  solo.says("1 1 1 13: 1+1+1+13=24; 1 2 3 4: 1*2*3*4=24");
  const auto step = solo.says("13-1=12");
  CHECK(step.replies.at(0).can_finish == true);
  CHECK(step.effects.looked_up == std::vector<game::Puzzle>{{{1, 1, 1, 13}}});
}
