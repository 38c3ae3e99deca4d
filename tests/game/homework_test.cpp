#include "tests/support/game.hpp"

namespace bot24::test {

TEST_CASE_METHOD(Game, "a page gets a verdict for each answer, a total, and no solution") {
  const auto marked = solo.says("1. 2 3 4 6: 2*6+3*4\n2. 1 4 7 9: (9-1)*3\n3. 3 5 5 6: 5*5-6/3");
  CHECK(marked.kinds() == Kinds{Kind::correct, Kind::wrong, Kind::wrong});
  CHECK_THAT(marked.text(), has("Not used: 4 7") && has("That makes 23") && has("1 of 3 right"));
  CHECK_THAT(marked.text(), !has(marked.solution()));

  SECTION("why works through the wrong answers") {
    const auto why = solo.says(GENERATE("why is it wrong?", "why?", "为什么错了"));
    CHECK(why.kinds() == Kinds{Kind::wrong, Kind::wrong});
    CHECK_THAT(why.text(), has("5 × 5 = 25") && has("25 − 2 = 23") && !has(marked.solution()));
  }
  SECTION("a question can be named") {
    CHECK(solo.says("第3题为什么错了").hand() == "3 5 5 6");
    CHECK(solo.says("why is question 1 wrong?").notice() == "notice.no_mistake");
    CHECK(solo.says("steps for question 3").hand() == "3 5 5 6");
    CHECK(solo.says("why?").kind() == Kind::steps);
  }
  SECTION("what names none is about the first wrong one") {
    CHECK(solo.says("hint").hand() == "1 4 7 9");
  }
  SECTION("a correction is marked against its question, and the page stays") {
    CHECK(solo.says("2. 3*8").kind() == Kind::wrong);
    CHECK(solo.says("2. (9-1)*(7-4)").kind() == Kind::correct);
    CHECK(solo.says("why is it wrong?").hand() == "3 5 5 6");
    CHECK(solo.says("steps for all").kinds() == Kinds(3, Kind::steps));
  }
}

TEST_CASE_METHOD(Game, "answers go by the numbers of the remembered page") {
  solo.says("5. 1 4 7 9\n6. 3 5 5 6");
  CHECK(solo.says("question 6").hand() == "3 5 5 6");
  CHECK(solo.says("6. 3*8\n5. (9-1)*(7-4)").kinds() == Kinds{Kind::wrong, Kind::correct});
  CHECK(solo.says("3*8\n4*6").kinds() == Kinds{Kind::wrong, Kind::wrong});
  CHECK(solo.says("1. 3*8\n2. 4*6").kinds() == Kinds{Kind::correct, Kind::correct});
}

TEST_CASE_METHOD(Game, "a page's rules and target are marked too") {
  const auto marked = solo.says("No brackets.\n1. 1 2 3 4: (1+2+3)*4\n2. 2 3 4 6: 2*6+3*4");
  CHECK(marked.kinds() == Kinds{Kind::wrong, Kind::correct});
  CHECK(marked.replies[0].rules == std::vector<std::string>{"no_brackets"});
  CHECK(solo.says("Make 36.\n1. 6*6\n2. 4*6").kinds() == Kinds{Kind::correct, Kind::wrong});
}

TEST_CASE_METHOD(Game, "a single wrong answer is explained, in a round too") {
  solo.says(GENERATE("play 1 3 6 6", "hint 1 3 6 6", "thanks"));
  CHECK(solo.says("6*3+6+1").kind() == Kind::wrong);
  const auto why = solo.says("why is it wrong?");
  CHECK(why.kind() == Kind::wrong);
  CHECK_THAT(why.text(), has("18 + 6 = 24") && has("24 + 1 = 25"));
  CHECK(solo.says("6*3+6*1").kind() == Kind::correct);
  CHECK(solo.says("why is it wrong?").kind() != Kind::wrong);
}

TEST_CASE_METHOD(Game, "marking does not tell whether the open hand is a trap") {
  solo.says("play 1 3 6 6");
  const auto marked = solo.says("1. 1 3 6 6 impossible\n2. 1 2 4 8: 8*(4-2+1)\n3. 2 2 8 8: 8*2+8");
  CHECK_THAT(marked.text(), has("That hand is in play") && !has("does have a solution"));
}

TEST_CASE_METHOD(Game, "an answer on a page counts for the hand in play") {
  const auto daily = solo.says("daily");
  const auto marked =
      solo.says("1. " + daily.hand() + ": " + daily.solution() + "\n2. 1 2 4 18: 18+4+2-1");
  CHECK(marked.kinds() == Kinds{Kind::correct, Kind::wrong, Kind::correct});
  CHECK(solo.says("stats").replies.at(0).streak == 1);
}

TEST_CASE_METHOD(Game, "every numbered answer gets its verdict, in words too") {
  solo.says("1. 2 3 4 6\n2. 1 4 7 9\n3. 1 1 1 1");
  const std::string second = GENERATE("impossible", "无解", "don't know", "不会");
  CHECK(solo.says("1. 2*6+3*4\n2. " + second + "\n3. no solution").kinds() ==
        Kinds{Kind::correct, Kind::wrong, Kind::correct});
  CHECK(solo.says("1. impossible\n3. impossible").kinds() == Kinds{Kind::wrong, Kind::correct});
  CHECK(solo.says("1 2×6+3×4=24\n2 (9-1)×(7-4)=24").kinds() == Kinds{Kind::correct, Kind::correct});
}

TEST_CASE_METHOD(Game, "a question is named by its number or letter alone") {
  solo.says("a) 2 3 4 6\nb) 1 4 7 9\nc) 3 5 5 6");
  const auto asked = solo.says(GENERATE("hint for 2", "explain 2", "steps for b", "b题怎么做"));
  CHECK(asked.puzzle() == game::Puzzle{{1, 4, 7, 9}});
  CHECK(solo.says(GENERATE("steps for questions 1 and 2", "第1题和第2题的步骤")).kinds() ==
        Kinds(3, Kind::steps));
}

TEST_CASE_METHOD(Game, "a marked page outlasts its buttons, and forgets what is put right") {
  solo.says("1. 1 4 7 9: 3*8\n2. 3 5 5 6: 4*6");
  solo.says("hint 1 4 7 9");
  CHECK(solo.says("why is it wrong?").kinds() == Kinds{Kind::wrong, Kind::wrong});
  CHECK(solo.says("why is the last one wrong?").hand() == "3 5 5 6");
  solo.says("(9-1)*(7-4)");
  solo.says("(5+5)*3-6");
  CHECK(solo.says("why is it wrong?").notice() == "notice.no_mistake");
}

TEST_CASE_METHOD(Game,
                 "a hand that nobody gave binds no later answer, and one that was given does") {
  solo.says("1. 3+3+8+8\n2. 1+2+3+4");
  CHECK(solo.says("1. 6+6+6+6\n2. 12+12+1-1").kinds() == Kinds{Kind::correct, Kind::correct});
  solo.says("2 3 4 6");
  CHECK(solo.says("2×6+3×4=24\n6×4=24").kinds() == Kinds{Kind::correct, Kind::wrong});
}

TEST_CASE_METHOD(Game, "only a round for every solution takes each attempt of a message") {
  const std::string both = "2*6+3*4\n6*3+4+2";
  solo.says("play all 2 3 4 6");
  CHECK(solo.says(both).kinds() == Kinds{Kind::correct, Kind::correct});
  solo.says("stop");
  solo.says("play 2 3 4 6");
  CHECK(solo.says(both).kinds() == Kinds{Kind::correct});
}

}  // namespace bot24::test
