// Three weeks of a group of eight. With `--success`, its last check prints what the group saw.
#include <boost/algorithm/string.hpp>
#include <random>

#include "tests/platforms/telegram/channel.hpp"

namespace bot24::test {
namespace {

using namespace std::chrono_literals;

struct Member {
  Speaker speaker;
  /// Of ten days, on how many they solve it.
  unsigned keenness = 0;
  /// When they do, after the morning's post.
  std::chrono::minutes habit;
};

const std::vector<Member> members{{ann, 10, 10min},           {bo, 8, 25min},
                                  {{1003, "Cy"}, 7, 70min},   {{1004, "Di"}, 6, 240min},
                                  {{1005, "Ed"}, 5, 280min},  {{1006, "Flo"}, 3, 600min},
                                  {{1007, "Gus"}, 2, 650min}, {{1008, "Hal"}, 1, 720min}};

struct Group {
  /// The next message that meets the test. All that the group is sent meanwhile is noted.
  Heard wait_for(const std::function<bool(const Heard&)>& is_wanted) {
    for (;;) {
      Heard heard = telegram.hear();
      if (heard["chat_id"].number() == TelegramChannel::group_id) transcript.push_back(heard.text);
      if (is_wanted(heard)) return heard;
    }
  }

  Heard in_private(const Speaker& speaker, const std::string& text) {
    telegram.say(speaker, Place::direct, text);
    return wait_for([&](const Heard& heard) { return heard["chat_id"].number() == speaker.id; });
  }

  Heard in_public(const Speaker& speaker, const std::string& text) {
    telegram.say(speaker, Place::group, text);
    return wait_for([](const Heard& heard) { return heard["reply_parameters"].exists(); });
  }

  Heard post_at(game::Instant morning) {
    advance_to(morning);
    return wait_for([](const Heard& heard) { return heard.text.find("📅") != std::string::npos; });
  }

  void advance_to(game::Instant then) {
    telegram.bot().advance(then - telegram.bot().now());
    telegram.bot().send_due();
  }

  std::string answer_to(const Heard& post) {
    auto hand = post.text.substr(post.text.find('\n', post.text.find("📅")) + 1);
    std::vector<std::string> words;
    boost::split(words, hand, boost::is_space());
    game::Puzzle puzzle;
    for (std::size_t card = 0; card < game::cards_in_hand; ++card)
      puzzle.numbers.push_back(std::stoi(words[card]));
    return solver::solve(puzzle).list.at(0).text();
  }

  TelegramChannel telegram{TelegramChannel::Transport::polling, {{"telegram.pictures", "false"}}};
  std::vector<std::string> transcript;
};

/// What Telegram sends for a tap on the post's first button.
std::string start_by_button(const Heard& post) {
  const auto url =
      post["reply_markup"]["inline_keyboard"].items().at(0).items().at(0)["url"].text();
  REQUIRE_THAT(url, has("https://t.me/Game24_bot?start="));
  return "/start " + url.substr(url.find('=') + 1);
}

}  // namespace

TEST_CASE("three weeks of a league of eight") {
  constexpr int idle_day = 9;
  Group group;
  std::mt19937 random(29);  // NOLINT(*-msc*): the same weeks in every run
  group.in_public(ann, "/subscribe 10:30");
  std::vector<std::pair<std::chrono::seconds, std::string>> placed;
  std::vector<std::string> copiers;
  int run = 0;
  for (int day = 0; day <= 21; ++day) {
    INFO("day " << day);
    const game::Instant morning = RunningBot::start_time + 30min + day * 24h;
    const auto lines_before = group.transcript.size();
    const Heard post = group.post_at(morning);
    std::ranges::sort(placed);
    std::size_t at = post.text.find("Solved by:");
    for (const auto& [taken, name] : placed)
      CHECK((at = post.text.find(name, at)) != std::string::npos);
    for (const auto& name : copiers) CHECK(post.text.find(name, at) != std::string::npos);
    CHECK(boost::contains(post.text, fmt::format("{} days in a row", run)) == (run > 1));
    CHECK(boost::contains(post.text, "👑 Last week's champion") == (day > 0 && day % 7 == 0));
    placed.clear();
    copiers.clear();

    const std::string answer = group.answer_to(post);
    bool is_posted = false;
    for (const auto& [speaker, keenness, habit] : members) {
      if (random() % 10 >= keenness || day == idle_day) continue;
      group.advance_to(morning + habit);
      std::chrono::seconds taken = habit;
      Heard verdict;
      const bool is_open = speaker.name == "Cy" && day % 4 == 2;
      if (is_open) {
        verdict = group.in_public(speaker, answer);
      } else {
        CHECK(group.answer_to(group.in_private(speaker, start_by_button(post))) == answer);
        taken = std::chrono::seconds{20 + random() % 300};
        group.advance_to(morning + habit + taken);
        verdict = group.in_private(speaker, answer);
      }
      CHECK_THAT(verdict.text, has("Correct!"));
      CHECK(boost::contains(verdict.text, "takes no place") == is_posted);
      if (is_posted) copiers.push_back(speaker.name);
      if (!is_posted) placed.emplace_back(taken, speaker.name);
      is_posted = is_posted || is_open;
    }
    run = day == idle_day ? 0 : run + 1;
    group.advance_to(morning + 13h);
    group.in_public(bo, "/top daily");
    group.transcript.pop_back();
    // The post, the first solver, and a line for each later part of the day.
    CHECK(group.transcript.size() - lines_before <= 5);
  }
  INFO(boost::join(group.transcript, "\n\n"));
  CHECK_THAT(group.in_public(bo, "/top 3 weeks ago").text, has("Ann") && has("2027-01-04"));
}

}  // namespace bot24::test
