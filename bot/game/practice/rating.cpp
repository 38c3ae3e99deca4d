// Elo's rating as Pelánek applies it to learning: the player plays against the hand, with a step
// that shrinks as results come in. The hands' ratings are fixed, since the solver knows them.
#include <algorithm>
#include <cmath>
#include <map>

#include "bot/game/coach/coach.hpp"
#include "bot/game/practice/practice.hpp"
#include "bot/game/rounds/scoring.hpp"

namespace bot24::game {
namespace {

constexpr int first_rating = 950;
constexpr double easiest_hand_rating = 700;
constexpr double hand_rating_span = 1000;
/// A lead of this many points makes the odds ten to one.
constexpr double elo_scale = 400;
/// A solved hand scores about 0.9, so this is three in four.
constexpr double aimed_score = 0.68;
/// Nobody thinks about one hand for longer.
constexpr std::chrono::minutes away_after{10};

double expected_score(int rating, double difficulty) {
  const double lead = rating - (easiest_hand_rating + (hand_rating_span * difficulty));
  return 1 / (1 + std::pow(10, -lead / elo_scale));
}

/// From 1 within 20 seconds to 0.8 after two minutes, less for hints.
double score_of(const PracticeResult& result) {
  if (!result.solved) return 0;
  const double slowness =
      result.seconds ? std::clamp((*result.seconds - 20) / 100.0, 0.0, 1.0) : 0.5;
  return (1 - (0.2 * slowness)) * hint_factor(result.hints);
}

double step_after(std::int64_t results) {
  return std::max(40.0, 175 / (1 + (0.05 * static_cast<double>(results))));
}

}  // namespace

double fitting_difficulty(const Practice& practice) {
  const double lead = elo_scale * std::log10(aimed_score / (1 - aimed_score));
  const double hand_rating = practice.rating.value_or(first_rating) - lead;
  return std::clamp((hand_rating - easiest_hand_rating) / hand_rating_span, 0.0, 1.0);
}

int rate(Practice& practice, const Hand& hand, std::optional<Duration> taken, int hints) {
  PracticeResult result{.solved = taken.has_value(), .hints = hints, .pattern = method_of({hand})};
  if (taken && *taken < away_after) {
    result.seconds = static_cast<int>(std::chrono::ceil<std::chrono::seconds>(*taken).count());
  }
  const int before = practice.rating.value_or(first_rating);
  const double surprise =
      score_of(result) - expected_score(before, solver::difficulty({hand}).value_or(1));
  const auto change = static_cast<int>(std::lround(step_after(practice.rated++) * surprise));
  practice.rating = result.rating = before + change;
  practice.recent.push_back(result);
  if (practice.recent.size() > max_recent_results) practice.recent.erase(practice.recent.begin());
  return change;
}

std::optional<Progress> progress_of(const Practice& practice) {
  if (practice.recent.empty()) return std::nullopt;
  Progress progress{.played = static_cast<int>(practice.recent.size())};
  if (practice.rated == progress.played) progress.ratings.push_back(first_rating);
  std::vector<int> times;
  std::map<Method, int> misses;
  for (const auto& result : practice.recent) {
    progress.ratings.push_back(result.rating);
    if (result.seconds) times.push_back(*result.seconds);
    ++(result.solved ? progress.solved : misses[result.pattern]);
  }
  std::ranges::sort(times);
  if (!times.empty()) progress.usual_seconds = times[times.size() / 2];
  progress.most_missed = commonest(misses);
  return progress;
}

}  // namespace bot24::game
