// A seeded simulation of an evening in a group. `service_tests '[evening]'` prints its figures over
// many seeds, and one transcript.
#include <fmt/format.h>

#include <cmath>
#include <map>
#include <random>
#include <ranges>

#include "tests/service/world.hpp"

using namespace bot24;
using namespace bot24::test;

namespace {

constexpr int evening_players = 10;

struct Evening {
  std::size_t scorers = 0;
  bool best_won = false;
  std::size_t messages = 0;
  std::size_t lines = 0;
  std::string transcript;
};

/// Ten players on a platform that pushes, for 20 rounds. Their median times run evenly from 10 to
/// 50 seconds, and each try is log-normal about that. Each finds any of the solutions, the easier
/// ones more often, and gives up ten seconds after a win.
class EveningWorld : World {
 public:
  explicit EveningWorld(unsigned seed) : random_(seed) {}

  Evening play() {
    says("Host", "/play 20");
    while (!is_over_) {
      bot.advance(tick);
      while (!answers_.empty() && answers_.begin()->first <= bot.now()) {
        const auto [name, text, hand] = answers_.extract(answers_.begin()).mapped();
        if (!won_at_.contains(hand) || bot.now() - won_at_[hand] <= 10s) says(name, text);
      }
      read_news();
    }
    const auto entries = ann.says("/top").replies.at(0).entries.value();
    evening_.scorers = entries.size();
    evening_.best_won = entries.at(0).name == "P1";
    return evening_;
  }

 private:
  static constexpr auto tick = 500ms;

  void says(const std::string& name, const std::string& text) {
    Person person = in_group(name);
    person.envelope.route = chat::Route::outbox;
    person.says(text);
    evening_.transcript += fmt::format("{:>40} < {}\n", text, name);
    read_news();
  }

  void read_news() {
    settle();
    for (const auto letters = mailbox.letters(); evening_.messages < letters.size();) {
      const Heard heard{letters[evening_.messages++].push.replies};
      const auto text = heard.text() + "\n" + chat::suggestion_line(heard.replies) + "\n";
      for (const auto line : std::views::split(text, '\n')) evening_.lines += line.empty() ? 0 : 1;
      evening_.transcript += text + "\n";
      for (const auto& reply : heard.replies) {
        if (reply.kind == Kind::correct) won_at_[Heard{{reply}}.hand()] = bot.now();
        if (reply.kind == Kind::round_started) think_about({{reply}});
        is_over_ = is_over_ || reply.kind == Kind::match_over;
      }
    }
  }

  void think_about(const Heard& deal) {
    std::vector<double> ease(solver::solve(deal.puzzle()).list.size());
    for (std::size_t place = 0; place < ease.size(); ++place)
      ease[place] = 1.0 / static_cast<double>(place + 1);
    for (int player = 0; player < evening_players; ++player) {
      const double median = 10 + (40.0 * player / (evening_players - 1));
      const std::chrono::duration<double> taken{
          std::lognormal_distribution(std::log(median), 0.7)(random_)};
      const auto found = std::discrete_distribution<std::size_t>(ease.begin(), ease.end())(random_);
      answers_.emplace(
          bot.now() + std::chrono::round<game::Duration>(taken),
          std::array{fmt::format("P{}", player + 1), deal.solution(found), deal.hand()});
    }
  }

  std::mt19937 random_;
  /// Each with its player's name, its text and its hand.
  std::multimap<game::Instant, std::array<std::string, 3>> answers_;
  std::map<std::string, game::Instant> won_at_;
  Evening evening_;
  bool is_over_ = false;
};

}  // namespace

TEST_CASE("on most evenings eight players score and the best one wins, in few lines", "[sqlite]") {
  std::vector<Evening> evenings;
  for (unsigned seed = 1; seed <= 5; ++seed) evenings.push_back(EveningWorld(seed).play());
  CHECK(std::ranges::count_if(evenings,
                              [](const Evening& evening) { return evening.scorers >= 8; }) >= 3);
  CHECK(std::ranges::count(evenings, true, &Evening::best_won) >= 3);
  CHECK(std::ranges::max(evenings, {}, &Evening::lines).lines <= 160);
}

TEST_CASE("the figures of twenty evenings", "[.evening]") {
  fmt::print("seed  scorers  best won  messages  lines\n");
  for (unsigned seed = 1; seed <= 20; ++seed) {
    const Evening evening = EveningWorld(seed).play();
    fmt::print("{:4} {:8} {:9} {:9} {:6}\n", seed, evening.scorers, evening.best_won,
               evening.messages, evening.lines);
    if (seed == 20) fmt::print("\n{}", evening.transcript);
  }
}
