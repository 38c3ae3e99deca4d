#include "bot/service/lookups.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <boost/container_hash/hash.hpp>

#include "bot/async/number.hpp"

namespace bot24::service {
namespace {

constexpr auto lookups_topic = "lookups";
constexpr int any_target = -1;

std::uint64_t key_of_lookup(const std::string& platform, const std::string& user,
                            const game::Hand& hand, int target) {
  std::size_t key = std::hash<std::string>()(user);
  boost::hash_combine(key, std::hash<std::string>()(platform));
  boost::hash_combine(key, hand);
  boost::hash_combine(key, target);
  return key;
}

}  // namespace

Lookups::Lookups(async::Peers& peers) : peers_(peers) {
  const auto hear = [this](async::Peers::Id /*sender*/, std::string_view news) {
    const auto space = news.find(' ');
    const auto key = parse_number<Key>(news.substr(0, space));
    const auto time = parse_number<std::int64_t>(news.substr(space + 1));
    if (key && time) keep(*key, game::Instant{game::Duration{*time}});
  };
  peers_.listen(lookups_topic, {.on_news = hear, .on_change = [] {}});
}

void Lookups::note(const std::string& platform, const std::string& user, const game::Puzzle& asked,
                   game::Instant now) {
  // As for an open hand, neither a sign nor a spare number hides it.
  const game::Hand sizes = game::without_signs(asked.numbers);
  game::Hand hand;
  hand.reserve(game::cards_in_hand);
  for (unsigned chosen = (1U << game::cards_in_hand) - 1; chosen < (1U << sizes.size()); ++chosen) {
    if (std::cmp_not_equal(std::popcount(chosen), game::cards_in_hand)) continue;
    hand.clear();
    for (std::size_t place = 0; place < sizes.size(); ++place) {
      if (((chosen >> place) & 1U) != 0) hand.push_back(sizes[place]);
    }
    const Key key = key_of_lookup(platform, user, hand, hand == sizes ? asked.target : any_target);
    keep(key, now);
    if (peers_.may_have_others())
      peers_.tell(lookups_topic, fmt::format("{} {}", key, now.time_since_epoch().count()));
  }
}

bool Lookups::has(const std::string& platform, const std::string& user, const game::Puzzle& dealt,
                  game::Instant now) {
  const std::scoped_lock lock(mutex_);
  age(now);
  return std::ranges::any_of(generations_, [&](const auto& keys) {
    return keys.contains(key_of_lookup(platform, user, dealt.numbers, dealt.target)) ||
           keys.contains(key_of_lookup(platform, user, dealt.numbers, any_target));
  });
}

void Lookups::keep(Key key, game::Instant now) {
  const std::scoped_lock lock(mutex_);
  age(now);
  generations_[0].insert(key);
}

void Lookups::age(game::Instant now) {
  const auto passed = std::chrono::abs(now - began_);
  if (passed < generation_length && generations_[0].size() < generation_capacity) return;
  generations_[1] = std::exchange(generations_[0], {});
  if (passed >= 2 * generation_length) generations_[1] = {};
  const bool is_on_time =
      passed >= generation_length && passed < 2 * generation_length && now > began_;
  began_ = is_on_time ? began_ + generation_length : now;
}

}  // namespace bot24::service
