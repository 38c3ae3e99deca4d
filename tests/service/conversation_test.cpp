#include <set>

#include "tests/service/world.hpp"

namespace bot24::test {

TEST_CASE_METHOD(World, "a hand is remembered for thirty minutes, and nothing is stored for it") {
  solo.says("1 5 5 5");
  bot.advance(29min);
  CHECK(solo.says("why?").hand() == "1 5 5 5");
  bot.advance(30min);
  CHECK_THAT(solo.says("steps").text(), has("Which hand?"));
  CHECK(count("chats") == 0);
}

TEST_CASE_METHOD(World, "a hand is remembered for one person in one chat") {
  ann.says("2 3 4 5");
  bo.says("1 4 5 6");
  CHECK(ann.says("why?").silence());
  CHECK(ann.says("/steps").hand() == "2 3 4 5");
  CHECK(bo.says("/steps").hand() == "1 4 5 6");
  CHECK(cy.says("/steps").kind() == Kind::error);
  CHECK(in_group("Ann", "other").says("/steps").kind() == Kind::error);
}

TEST_CASE_METHOD(World, "forget me clears the hand in every chat") {
  ann.says("2 3 4 5");
  const Person in_private = alone("Ann");
  in_private.says("1 4 5 6");
  in_private.is_forgotten();
  CHECK_THAT(in_private.says("steps").text(), has("Which hand?"));
  CHECK_THAT(ann.says("/steps").text(), has("Which hand?"));
}

TEST_CASE_METHOD(World, "a follow-up is about the hand that came last") {
  solo.says("2 3 4 5");
  solo.says("play 1 4 5 6");
  CHECK(solo.says("why?").kind() == Kind::hint);
  solo.says("give up");
  CHECK(solo.says("why?").hand() == "1 4 5 6");
  solo.says("3 3 8 8");
  CHECK(solo.says("why?").hand() == "3 3 8 8");
}

TEST_CASE_METHOD(World, "a target and a rule stay until another hand comes") {
  solo.says("1 2 3 4");
  CHECK(solo.says("what about 10?").puzzle().target == 10);
  CHECK_THAT(solo.says("no brackets").text(), has("make 10") && has("no brackets") && !has("("));
  CHECK_THAT(solo.says("in order").text(),
             has("in order, no brackets") && has("1 + 2 + 3 + 4 = 10"));
  CHECK_THAT(solo.says("1 2 3 4").text(), has("make 24") && !has("Rules"));
}

TEST_CASE_METHOD(World, "other ways are those that did not fit, and then there are none") {
  solo.envelope.max_reply_bytes = 200;
  const auto first = solo.says("2 4 8 10");
  const auto total = solver::solve(first.puzzle()).list.size();
  std::string told = first.text();
  REQUIRE_THAT(told, !has(first.solution(total - 1)));
  for (int turn = 0; turn < 4; ++turn) told += "\n" + solo.says("any more?").text();
  for (std::size_t place = 0; place < total; ++place) {
    const auto line = "\n" + first.solution(place) + " = ";
    CHECK(told.find(line) == told.rfind(line));
    CHECK_THAT(told, has(line));
  }
  CHECK_THAT(solo.says("any more?").text(), !has(" = 24"));
}

TEST_CASE_METHOD(World, "someone who cannot do it gets each hint, and then the answer") {
  std::set<std::string> hints{solo.says("提示 2 4 8 10").text()};
  for (int more = 1; more < game::hint_count; ++more) {
    const auto heard = solo.says("还是不会");
    CHECK(heard.kind() == Kind::hint);
    hints.insert(heard.text());
  }
  CHECK(std::ssize(hints) == game::hint_count);
  CHECK(solo.says("还是不会").kind() == Kind::steps);
}

TEST_CASE_METHOD(World, "an attempt is judged against the remembered hand and its rules") {
  solo.says("hint 3 3 8 8");
  CHECK_THAT(solo.says("3*8").text(), has("Not used: 3 8"));
  CHECK_THAT(solo.says("8/3").text(), has("you now have 8/3, 3, 8"));
  solo.says("1 2 3 4 = 10 in order");
  CHECK(solo.says("1+2+3+4").kind() == Kind::correct);
  CHECK_THAT(solo.says("4+3+2+1").text(), has("in order"));
}

TEST_CASE_METHOD(World, "what is not understood never gets the same reply twice in a row") {
  std::string last;
  for (int turn = 0; turn < 6; ++turn) {
    const auto text = solo.says("tell me a joke").text();
    CHECK(text != last);
    last = text;
  }
}

TEST_CASE_METHOD(World, "rules that leave nothing are named, with a solution that breaks them") {
  const auto heard = solo.says("1 5 5 5 without fractions");
  CHECK(heard.kind() == Kind::no_solution);
  CHECK_THAT(heard.text(), has("no fractions") && has(heard.solution()));
  CHECK_THAT(solo.says("1 1 1 1").text(), has("outside the rules: (1 + 1 + 1 + 1)! = 24"));
  CHECK_THAT(solo.says("2 3 4 5 with square roots").text(), has("I can't apply"));
}

TEST_CASE_METHOD(World, "an exercise names its rules, and its buttons and answers keep to them") {
  struct Example {
    std::string asked;
    std::vector<std::string> rules;
    std::string right;
    std::string wrong;
  };
  const std::vector<Example> examples{
      {"2 3 4 6 only + and ×", {"operators"}, "2*6+3*4", "6*4*(3-2)"},
      {"2 3 4 6 必须用到除法", {"require"}, "6*4/(3-2)", "2*6+3*4"},
      {"103 from some of 100 3 47 71", {"subset"}, "100+3", "100+3+3-3"},
      {"countdown 1 1 2 2 3 3 830",
       {"no_fractions", "subset", "nearest"},
       "(2+1)*(2+1)*3*3",
       "(2+1+1)*2*3*3"},
      {"(8○4)○(3○3)=24", {"ordered", "blanks"}, "(8-4)*(3+3)", "(3+3)*(8-4)"},
      {"添上括号：4+8÷2×4=24", {"ordered", "add_brackets"}, "(4+8)/2*4", "4*8-2*4"},
      {"3、5、7和哪个数能算出24", {"missing_card"}, "3+5+7+9", "3+5+7+8"}};
  for (const auto& [asked, rules, right, wrong] : examples) {
    CAPTURE(asked);
    const chat::Reply reply = solo.says(asked).replies.at(0);
    CHECK(reply.rules == rules);
    CHECK(solo.says(wrong).kind() == Kind::wrong);
    CHECK(solo.says(right).kind() == Kind::correct);
    if (reply.kind == Kind::no_solution) continue;
    solo.says("1 4 5 6");
    const chat::Reply working = solo.says(reply.suggestions.back().command).replies.at(0);
    CHECK(working.kind == Kind::steps);
    CHECK(working.rules == rules);
    CHECK(working.puzzle == reply.puzzle);
  }
}

TEST_CASE_METHOD(World, "the button for a hand with negative numbers is no subtraction") {
  for (const char* asked : {"solve -8, -8, -8, 3 = 6", "solve 3, -1, 5 = 7 in order"}) {
    CAPTURE(asked);
    const chat::Reply reply = solo.says(asked).replies.at(0);
    const chat::Reply working = solo.says(reply.suggestions.back().command).replies.at(0);
    CHECK(working.kind == Kind::steps);
    CHECK(working.puzzle == reply.puzzle);
  }
}

TEST_CASE_METHOD(World, "no exercise gives the open hand away") {
  ann.says("/play 3 3 8 8");
  for (const char* asked : {"/solve 3 3 8 missing card", "/solve 3 3 8 8 = 25 nearest result",
                            "/solve 8○(3○8○3)=24", "/solve 3 3 8 8 some of the numbers"}) {
    CAPTURE(asked);
    CHECK_THAT(bo.says(asked).text(), has("is in play"));
  }
}

TEST_CASE_METHOD(World, "a nearest result counts as a lookup of its hand, for any target") {
  const auto round = ann.says("/play target 10");
  alone("Bo").says(round.hand() + " = 999999 nearest result");
  CHECK(bo.says(round.solution()).kind() != Kind::correct);
  CHECK(cy.says(round.solution()).kind() == Kind::correct);
}

TEST_CASE_METHOD(World, "a long list opens with five, and a card hand's is whole") {
  const auto first = solo.says("solve 1 2 3 4 5 6 = 100");
  CHECK(std::ranges::count(first.text(), '=') == 5);
  CHECK_THAT(solo.says(first.replies.at(0).suggestions.front().command).text(),
             has(first.solution(5)) && !has(first.solution(4)));
  CHECK(std::ranges::count(solo.says("2 4 8 10").text(), '=') == 11);
}

TEST_CASE_METHOD(World, "a page of homework does not give the open hand away") {
  const auto round = ann.says("/play 3 3 8 8");
  const auto heard = bo.says("/solve 1 5 5 5; 3 3 8 8; -3 3 8 8");
  CHECK(heard.kinds() == Kinds{Kind::solutions, Kind::error, Kind::error});
  CHECK_THAT(heard.text(), has("3 3 8 8 is in play") && !has(round.taught()));
}

TEST_CASE_METHOD(World, "one message is warned about the daily puzzle, and does not forfeit it") {
  const auto daily = solo.says("daily");
  CHECK(solo.says(daily.hand() + "; " + daily.hand()).kinds() == Kinds{Kind::error});
  CHECK(solo.says(daily.solution()).kind() == Kind::correct);
}

TEST_CASE_METHOD(World, "after several hands, a place names a hand, and each has its own rules") {
  const auto sheet = solo.says("1. 1 2 3 4 in order\n2. 4 4 10 10\n3. 2 3 4 5");
  CHECK_THAT(sheet.replies.at(0).text, has("in order"));
  CHECK_THAT(sheet.replies.at(1).text, has("= 24") && !has("in order"));
  CHECK(solo.says("explain the second one").hand() == "4 4 10 10");
  CHECK(solo.says("第三题怎么算").hand() == "2 3 4 5");
  CHECK_THAT(solo.says("hint for question 1").text(), has("Hint 1 for 1 2 3 4\nRules: in order"));
  CHECK_THAT(solo.says("question 7").text(), has("only 3 hands"));
  CHECK_THAT(solo.says("3 3 8 8\n1 2 3 4\nno fractions").replies.at(1).text, has("no fractions"));
}

TEST_CASE_METHOD(World, "a remembered hand can be worked one step at a time") {
  solo.says("hint 2 3 5 7");
  CHECK_THAT(solo.says("3*7=21").text(), has("2 5 21"));
  CHECK_THAT(solo.says("21+5").text(), has("2 26"));
  CHECK_THAT(solo.says("26-2=24").text(), has("makes 24 from 2 3 5 7"));
  CHECK(solo.says("3*8").kind() == Kind::wrong);
  solo.says("3 4 -6 10");
  CHECK_THAT(solo.says("6*3+10-4").text(), has("other numbers: -6 3 4 10"));
}

TEST_CASE_METHOD(World, "an explanation is of the solution that was last talked about") {
  const auto list = solo.says("2 3 4 5");
  solo.says("explain the second one");
  CHECK_THAT(solo.says("I don't get it").text(), has(list.solution(1)));
  solo.says("1 5 5 5 no fractions");
  CHECK_THAT(solo.says("why?").text(), has("leave no solution") && has("1 ÷ 5 = 1/5"));
}

TEST_CASE_METHOD(World, "in a group a slash makes a follow-up, for whoever has a hand") {
  ann.says("3 3 8 8");
  CHECK(ann.says("/为什么").kind() == Kind::steps);
  CHECK(ann.says("24点 还有别的方法吗").kind() == Kind::solutions);
  CHECK(ann.says("/no fractions").kind() == Kind::no_solution);
  CHECK(ann.says("/why not both").silence());
  CHECK(bo.says("/why").silence());
}

TEST_CASE_METHOD(World, "a remark ends no match, and no subscription") {
  solo.says("subscribe 23:00");
  const auto round = solo.says("play 5");
  for (const auto* remark :
       {"I have a question", "why is this game so hard", "show me the question again",
        "the daily puzzle is not easy", "每日一题不会"}) {
    const auto kinds = solo.says(remark).kinds();
    CAPTURE(remark);
    CHECK(std::ranges::count(kinds, Kind::round_over) +
              std::ranges::count(kinds, Kind::unsubscribed) ==
          0);
  }
  CHECK(solo.says(round.solution() + " just multiplication").kind() == Kind::correct);
}

TEST_CASE_METHOD(World, "workings that do not fit one message say where they stop") {
  solo.says("1 1 3 8\n2 2 3 8\n3 3 3 8\n3 4 4 8\n3 5 5 8\n3 6 6 8\n3 7 7 8\n3 8 8 8");
  solo.envelope.max_reply_bytes = 1000;
  const Heard workings = solo.says("steps for all");
  CHECK(workings.text().size() <= 1000);
  CHECK_THAT(workings.text(), has("from question " + std::to_string(workings.replies.size() + 1)));
}

}  // namespace bot24::test
