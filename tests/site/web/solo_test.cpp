#include <fmt/format.h>

#include "tests/site/web/visitor.hpp"
#include "tests/support/heard.hpp"

namespace bot24::test {
namespace {

const json::object first_round{{"round", 1}};

json::object daily_in(const json::value& state) {
  return {{"daily", state.at_pointer("/daily/number")}};
}

std::string kind_in(const json::value& state) { return text_at(state, "/replies/0/kind"); }

std::string cards_at(const json::value& state, std::string_view pointer) {
  return fmt::to_string(
      fmt::join(json::value_to<std::vector<int>>(state.at_pointer(pointer)), " "));
}

}  // namespace

TEST_CASE("a board's move is about that board's hand, and never gives it up by a slip") {
  RunningBot bot;
  const Visitor ann(bot);
  const std::string view = GENERATE("play", "daily");
  const std::string field = view == "play" ? "round" : "daily";
  const auto shown = ann.moves(view, {{"action", view}});
  const json::object subject{
      {field, shown.at_pointer(view == "play" ? "/round/id" : "/daily/number")}};
  const auto hand = "/" + field + "/numbers";
  const auto send = [&](const std::string& text) {
    return ann.moves(view, {{"action", "answer"}, {"subject", subject}, {"text", text}});
  };
  CHECK(kind_in(send("20+30-26+0")) == "wrong");
  for (const std::string& slip : {cards_at(shown, hand) + " = 24", cards_at(shown, hand)})
    CHECK_THAT(text_at(send(slip), "/replies/0/text"), has("Join the numbers"));
  for (const auto* command : {"skip", "answer", "forget me"})
    CHECK_THAT(text_at(send(command), "/replies/0/text"), has("Type an answer"));
  CHECK(send(answer_to(shown, hand)).at("wins") == 1);
}

TEST_CASE("a board is told of a dead end, except on the ranked daily puzzle") {
  RunningBot bot;
  const Visitor ann(bot);
  const std::string game = GENERATE("play", "main", "kids");
  const std::string view = game == "play" ? "play" : "daily";
  json::object subject{{"series", game == "kids" ? "kids" : "main"}};
  const auto shown = ann.moves(view, {{"action", view}, {"subject", subject}});
  if (game == "play") subject = first_round;
  if (game != "play") subject["daily"] = shown.at_pointer("/daily/number");
  const auto cards = json::value_to<std::vector<int>>(
      shown.at_pointer(game == "play" ? "/round/numbers" : "/daily/numbers"));
  const int high = cards[3] * cards[2];
  const auto steps = fmt::format("{} {} *\n{} {} /\n", cards[3], cards[2], cards[0], high);
  REQUIRE_FALSE(solver::find_steps({{{cards[0], high}, cards[1]}}));

  const auto looked = ann.moves(view, {{"subject", subject}, {"steps", steps}});
  CHECK(looked.as_object().contains("isDeadEnd") == (game != "main"));
  const auto hinted = ann.moves(view, {{"action", "hint"}, {"subject", subject}, {"steps", steps}});
  CHECK_THAT(text_at(hinted, "/replies/0/text"), has("Go back"));
  const auto* kept = game == "play" ? "/round/help/texts/0" : "/daily/help/texts/0";
  CHECK_THAT(text_at(ann.moves(view, {{"subject", subject}}), kept), has("Go back"));
}

TEST_CASE("a page of given hands has only those, and only cards that make 24") {
  RunningBot bot;
  const auto page = bot.http().get("/worksheet?hands=8.8.3.3-1.2.3.4");
  CHECK_THAT(page.body, has("Missed hands") && has("8 ÷ (3 − 8 ÷ 3)") && has("<b>4</b>"));
  for (const std::string hands : {"", "1.1.1.1", "1.2.3", "1.2.3.4-", "3.3.8.%3Cb%3E", "24.1.1.1"})
    CHECK(bot.http().get("/worksheet?hands=" + hands).status == 400);
}

TEST_CASE("a move that is sent again under its id counts once, and gets the same reply") {
  RunningBot bot;
  const Visitor ann(bot);
  const auto dealt = ann.moves("play", {{"action", "play"}});
  const json::object hint{{"action", "hint"}, {"subject", first_round}, {"id", "a"}};
  ann.moves("play", hint);
  CHECK(ann.moves("play", hint).at_pointer("/round/help/texts").as_array().size() == 1);
  const json::object answer{
      {"action", "answer"}, {"subject", first_round}, {"text", answer_to(dealt)}, {"id", "b"}};
  const auto first = ann.moves("play", answer);
  CHECK(kind_in(first) == "correct");
  CHECK(ann.moves("play", answer) == first);
}

TEST_CASE("a move that makes no sense is refused, and names its fault") {
  RunningBot bot;
  const Visitor ann(bot);
  for (const auto& [body, fault] : std::map<std::string, std::string>{
           {R"({"action":"fly"})", "no such action"},
           {R"({"action":"play","level":"dire"})", "level must be one of"},
           {R"({"action":"play","rounds":51})", "rounds must be"},
           {R"({"action":"play","mode":"everyone"})", "mode is left out"},
           {R"({"action":"play","seconds":5})", "seconds must be"},
           {R"({"action":"play","table":"sofa"})", "table must be one of"},
           {R"({"action":"play","hand":[1,1,1,1]})", "hand must be"},
           {R"({"action":"hint","subject":{"round":-1}})", "subject.round must be"},
           {R"({"steps":"1\n1\n1\n1\n1\n1\n1\n1\n1\n1\n1"})", "at most 10 lines"},
           {R"({"action":"answer","steps":"8 +"})", "steps must"},
           {R"({"action":"answer","steps":"1/0"})", "steps must"}}) {
    const auto response = bot.http().post("/web/chats/play", body, ann.headers());
    CHECK(response.status == 400);
    CHECK_THAT(response.body, has(fault));
  }
}

TEST_CASE("the day is the visitor's own in every view, unless they have set a zone") {
  RunningBot bot;
  const Visitor ann(bot);
  const auto in_new_york = [&](const std::string& view, const std::string& text) {
    return ann.moves(view, {{"text", text}, {"zone", "America/New_York"}});
  };
  // Monday 09:00 there, and then Tuesday 12:00.
  for (const auto wait : {12h, 27h}) {
    bot.advance(wait);
    in_new_york("daily", answer_to(in_new_york("daily", "daily"), "/daily/numbers"));
  }
  for (const auto* view : {"play", "daily", "talk"}) {
    const auto daily = in_new_york(view, "").at("daily");
    CHECK(daily.at("date") == "2027-01-05");
    CHECK(daily.at("streak") == 2);
    CHECK(daily.at("turnsIn") == game::Duration{12h}.count());
  }
  in_new_york("talk", "set zone Asia/Tokyo");
  for (const auto* view : {"play", "daily", "talk"}) {
    CHECK(in_new_york(view, "").at_pointer("/daily/date") == "2027-01-06");
  }
  CHECK(Visitor(bot).moves("daily", {{"zone", "Mars/Olympus"}}).at_pointer("/daily/date") ==
        "2027-01-06");
}

TEST_CASE("a flight across the date line breaks no streak") {
  RunningBot bot;
  const Visitor ann(bot);
  const auto from = [&](const std::string& zone, const std::string& text) {
    return ann.moves("daily", {{"text", text}, {"zone", zone}});
  };
  from("America/Los_Angeles", answer_to(from("America/Los_Angeles", "daily"), "/daily/numbers"));
  bot.advance(16h);
  CHECK(from("Asia/Shanghai", "daily").at_pointer("/daily/streak") == 1);
}

TEST_CASE("a puzzle that was opened before midnight keeps its hints and still counts after it") {
  RunningBot bot;
  const Visitor ann(bot);
  const auto monday = ann.moves("daily", {{"action", "daily"}});
  const auto send = [&](const std::string& action, const std::string& text = {}) {
    return ann.moves("daily", {{"action", action}, {"subject", daily_in(monday)}, {"text", text}});
  };
  send("hint");
  bot.advance(15h);
  const auto hinted = send("hint");
  CHECK(hinted.at_pointer("/replies/0/numbers") == monday.at_pointer("/daily/numbers"));
  CHECK(hinted.at_pointer("/earlier/help/texts").as_array().size() == 2);
  CHECK(hinted.at_pointer("/daily/hints") == 0);
  CHECK(send("answer", answer_to(monday, "/daily/numbers")).at_pointer("/daily/streak") == 1);
}

TEST_CASE("what Daily has shown is guarded in Chat, whose round it leaves alone") {
  RunningBot bot;
  const Visitor ann(bot);
  const auto round = ann.says("talk", "play");
  const auto shown = ann.moves("daily", {{"action", "daily"}});
  CHECK_THAT(text_at(ann.says("talk", cards_at(shown, "/daily/numbers")), "/replies/0/text"),
             has("today's puzzle"));
  const auto given_up = ann.moves("daily", {{"action", "give_up"}, {"subject", daily_in(shown)}});
  CHECK(kind_in(given_up) == "steps");
  CHECK(given_up.at_pointer("/daily/forfeited") == true);
  CHECK(kind_in(ann.says("talk", answer_to(round))) == "correct");
}

TEST_CASE("after a look at Daily, Chat goes on with the hand on its own screen") {
  RunningBot bot;
  const Visitor ann(bot);
  ann.says("talk", "hint 2 3 5 7");
  ann.says("talk", "3*7");
  const auto shown = ann.moves("daily", {{"action", "daily"}});
  ann.moves("daily", {{"action", "hint"}, {"subject", daily_in(shown)}});
  for (const auto* text : {"hint", "21+5", "why?", "why?"}) {
    const auto state = ann.says("talk", text);
    CHECK(cards_at(state, "/replies/0/numbers") == "2 3 5 7");
    CHECK(state.at_pointer("/daily/hints") == 1);
    CHECK(state.at_pointer("/daily/forfeited") == false);
  }
}

TEST_CASE("Solve is told which of the visitor's games a hand would give away") {
  RunningBot bot;
  const Visitor ann(bot);
  const auto stakes_in = [&](const std::string& text) {
    return json::parse(bot.http().post("/web/stake", text, ann.headers()).body).as_array();
  };
  const auto is_safe = [&](const std::string& text, std::size_t place = 0) {
    return !stakes_in(text).at(place).as_object().contains("view");
  };
  const auto dealt =
      ann.moves("play", {{"action", "play"}, {"table", "shared"}, {"hand", {8, 3, 8, 3}}});
  const auto page = stakes_in("1 5 5 5; 8 8 3 3");
  CHECK(is_safe("1 5 5 5; 8 8 3 3"));
  CHECK(page.at(1).at("subject") == first_round);
  CHECK(page.at(1).at("table") == "shared");
  CHECK(stakes_in("-3,3,8,8,24").at(0).at("view") == "play");
  CHECK(is_safe("3 3 8 8 = 10"));
  CHECK(stakes_in("forget me").empty());
  const auto others = json::parse(
      bot.http().get("/web/solve?text=1,5,5,5%3B3,3,8,8&without=01", ann.headers()).body);
  CHECK(others.at_pointer("/hands/0/lesson/method") == "fraction");
  CHECK(others.at_pointer("/hands/1").is_null());

  const auto daily = cards_at(dealt, "/daily/numbers");
  CHECK(stakes_in(daily).at(0).at_pointer("/subject/daily") == dealt.at_pointer("/daily/number"));
  ann.moves("daily", {{"action", "give_up"}, {"subject", daily_in(dealt)}});
  CHECK(is_safe(daily));
}

TEST_CASE("a text that names 24 outranks the target beside it") {
  const RunningBot bot;
  const auto found =
      bot.http().get("/web/solve?target=10&text=" + net::url_encode("make 24 with 3 3 8 8"));
  CHECK(json::parse(found.body).at_pointer("/hands/0/target") == 24);
}

TEST_CASE("each of Play's tables keeps its hand, and a review ends when nothing is left") {
  RunningBot bot;
  const Visitor ann(bot);
  const auto deal = [&](const char* table, const char* field, const char* value) {
    return ann.moves("play", {{"action", "play"}, {"table", table}, {field, value}});
  };
  const auto hard = deal("hard", "level", "hard");
  const auto easy = deal("easy", "level", "easy");
  const auto missed =
      ann.moves("play", {{"action", "give_up"}, {"table", "easy"}, {"subject", first_round}});
  CHECK(missed.at_pointer("/lesson/steps/2/3") == "24");
  CHECK(missed.at_pointer("/learning/toReview") == 1);
  const auto review = deal("review", "mode", "review");
  CHECK(review.at_pointer("/round/numbers") == easy.at_pointer("/round/numbers"));
  const auto reviewed = ann.moves("play", {{"action", "answer"},
                                           {"table", "review"},
                                           {"subject", first_round},
                                           {"text", answer_to(review)}});
  CHECK(reviewed.at_pointer("/learning/toReview") == 0);
  CHECK(deal("hard", "level", "hard").at("round") == hard.at("round"));
}

TEST_CASE("a hint names its cards, and the next one its cost") {
  RunningBot bot;
  const Visitor ann(bot);
  CHECK(ann.moves("play", {{"action", "play"}, {"table", "easy"}})
            .at_pointer("/round/help/percent") == 30);
  CHECK(ann.moves("play", {{"action", "play"}, {"table", "kids"}, {"level", "kids"}})
            .at_pointer("/round/help/percent") == 0);
  ann.says("play", "play 3 3 8 8");
  for (const auto& cards :
       std::vector<std::multiset<std::string>>{{"8"}, {"3", "3", "8"}, {"3", "8"}, {"3", "8/3"}}) {
    const auto hinted = ann.moves("play", {{"action", "hint"}, {"subject", first_round}});
    CHECK(json::value_to<std::multiset<std::string>>(hinted.at_pointer("/round/help/cards")) ==
          cards);
  }
}

TEST_CASE("Daily speaks the page's language, whatever Chat was set to") {
  RunningBot bot;
  const Visitor ann(bot);
  ann.says("talk", "set language zh");
  const auto shown = ann.moves("daily", {{"action", "daily"}});
  const auto wrong = ann.moves("daily", {{"action", "answer"},
                                         {"subject", daily_in(shown)},
                                         {"text", "20+30-26+0"},
                                         {"language", "en"}});
  CHECK(wrong.at_pointer("/replies/0/language") == "en");
  CHECK(
      ann.moves("talk", {{"text", "help"}, {"language", "en"}}).at_pointer("/replies/0/language") ==
      "zh");
}

TEST_CASE("a streak is at stake, and not lost, while yesterday's puzzle is open") {
  RunningBot bot;
  const Visitor ann(bot);
  const auto solved = ann.says("daily", answer_to(ann.says("daily", "daily"), "/daily/numbers"));
  CHECK(solved.at_pointer("/daily/streakAtStake") == 0);
  bot.advance(48h);
  CHECK(ann.says("daily").at_pointer("/daily/streakAtStake") == 1);
  bot.advance(24h);
  CHECK(ann.says("daily").at_pointer("/daily/streakAtStake") == 0);
}

TEST_CASE("each daily puzzle has its ranking, which ends with one's own row") {
  RunningBot bot;
  json::object subject;
  std::string last_ranking;
  for (int solver = 0; solver < 12; ++solver) {
    const Visitor visitor(bot);
    const auto shown = visitor.says("daily", "daily");
    subject = {{"subject", daily_in(shown)}};
    bot.advance(std::chrono::seconds{solver + 1});
    visitor.says("daily", answer_to(shown, "/daily/numbers"));
    if (solver == 11) bot.advance(24h);
    last_ranking =
        bot.http().post("/web/ranking", json::serialize(subject), visitor.headers()).body;
  }
  const auto lines = json::parse(last_ranking).as_array();
  REQUIRE(lines.size() == 11);
  CHECK(lines.front().at("taken") == 1000);
  CHECK(lines.back().at("place") == 12);
  CHECK(lines.back().at("isOwn") == true);
}

TEST_CASE("the time that a hand was out of view costs no points") {
  RunningBot bot;
  const Visitor ann(bot);
  const auto dealt = ann.says("play", "play");
  bot.advance(1h);
  const auto won = ann.moves("play", {{"action", "answer"},
                                      {"subject", first_round},
                                      {"text", answer_to(dealt)},
                                      {"shownFor", 6000}});
  CHECK_THAT(text_at(won, "/replies/0/text"), has("\n6 s, +"));
}

TEST_CASE("a typed step goes on from the board's steps, and says what is left") {
  RunningBot bot;
  const Visitor ann(bot);
  ann.says("play", "play 3 3 8 8");
  const auto send = [&](const std::string& text, const std::string& steps) {
    return ann.moves(
        "play", {{"action", "answer"}, {"subject", first_round}, {"text", text}, {"steps", steps}});
  };
  const auto first = send("8/3", "");
  CHECK(first.at_pointer("/replies/0/numbersLeft").as_array().size() == 3);
  const auto second = send("3-8/3", text_at(first, "/replies/0/steps"));
  auto left = json::value_to<std::set<std::string>>(second.at_pointer("/replies/0/numbersLeft"));
  CHECK(left == std::set<std::string>{"1/3", "8"});
  CHECK(kind_in(send("8÷(1/3)", "")) == "wrong");
  CHECK(kind_in(send("", text_at(second, "/replies/0/steps") + "8 1/3 / 24\n")) == "correct");
}

TEST_CASE("a worksheet's seed decides its hands, which differ and have their answers") {
  const RunningBot bot;
  const auto sheet = [&](const std::string& query) {
    return bot.http().get("/worksheet?" + query);
  };
  const auto lines_with = [](const net::Response& page, const std::string& part) {
    std::set<std::string> found;
    std::istringstream lines(page.body);
    for (std::string line; std::getline(lines, line);) {
      if (line.find(part) != std::string::npos) found.insert(line.substr(line.find("<li>")));
    }
    return found;
  };
  const auto kids = sheet("level=kids&count=100&seed=7");
  CHECK(lines_with(kids, "<hr>").size() == 100);
  CHECK(lines_with(kids, "= 24</li>").size() == 100);
  CHECK_THAT(kids.body, !has("<b>11</b>") && !has("{"));
  CHECK(sheet("level=kids&count=100&seed=7").body == kids.body);
  CHECK(lines_with(sheet("level=kids&count=100&seed=8"), "<hr>") != lines_with(kids, "<hr>"));
  CHECK(lines_with(sheet(""), "<hr>").size() == 20);
  const std::string two_pages = sheet("count=21").body;
  CHECK(two_pages.find(">Name<") < two_pages.rfind(">Name<"));
  CHECK_THAT(sheet("count=200&language=zh").body, has("<!doctype html>") && has("1 到 100"));
  CHECK_THAT(sheet("level=expert&count=100&language=zh").body, has("一共只有"));
  for (const std::string query : {"count=101", "count=0", "count=x", "level=%3Cb%3E", "seed=-1"}) {
    CHECK(sheet(query).status == 400);
    CHECK_THAT(sheet(query).body, has(query.substr(0, query.find('=')) + " must be"));
  }
}

}  // namespace bot24::test
