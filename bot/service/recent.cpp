#include "bot/service/recent.hpp"

#include <boost/container_hash/hash.hpp>

#include "bot/async/number.hpp"
#include "bot/store/json_codec.hpp"

namespace bot24::service {

BOOST_DESCRIBE_STRUCT(Lookup, (), (puzzle, at))
BOOST_DESCRIBE_STRUCT(Visit, (), (person, chat, at, memo, lookups))

namespace {

constexpr auto visits_topic = "visits";
constexpr auto forgotten_topic = "forgotten";
/// A weight is about 60 bytes.
constexpr std::size_t weight_of_a_visit = 5;

std::uint64_t key_of(const std::string& platform, const std::string& id) {
  std::size_t key = std::hash<std::string>()(id);
  boost::hash_combine(key, std::hash<std::string>()(platform));
  return key;
}

/// Whichever way the clock has gone.
bool has_expired(game::Instant then, game::Instant now,
                 game::Duration lifetime = Recent::lookup_lifetime) {
  return std::chrono::abs(now - then) >= lifetime;
}

std::size_t weight_of(const Visit& visit) {
  std::size_t weight = weight_of_a_visit + visit.lookups.size() + 2 * visit.memo.homework.size();
  for (const auto& step : visit.memo.work.steps) weight += game::postfix_of(step).size();
  return weight;
}

}  // namespace

Recent::Recent(async::Peers& peers) : peers_(peers) {
  const auto hear_visit = [this](auto /*sender*/, const std::string& news) {
    auto visit = store::json_codec::decode<Visit>(news, "a replica's news");
    if (!visit.memo.exercise || !solver::find_fault(visit.memo.exercise->puzzle))
      store(std::move(visit));
  };
  const auto hear_forgotten = [this](auto /*sender*/, const std::string& news) {
    erase(parse_number<std::uint64_t>(news).value_or(0));
  };
  peers_.listen(visits_topic, {.on_news = hear_visit, .on_change = [] {}});
  peers_.listen(forgotten_topic, {.on_news = hear_forgotten, .on_change = [] {}});
}

game::Memo Recent::recall(const game::Chat& chat, const std::string& user, game::Instant now) {
  const std::tuple key{key_of(chat.platform, user), key_of(chat.platform, chat.id)};
  const std::scoped_lock lock(mutex_);
  const auto visit = visits_.find(key);
  return visit == visits_.end() || has_expired(visit->at, now, game::memo_lifetime) ? game::Memo{}
                                                                                    : visit->memo;
}

bool Recent::has_looked_up(const std::string& platform, const std::string& user,
                           const game::Puzzle& dealt, game::Instant now) {
  const auto shows_it = [&](const Lookup& lookup) {
    return !has_expired(lookup.at, now) && game::gives_away(lookup.puzzle, dealt);
  };
  const std::scoped_lock lock(mutex_);
  const auto [first, last] = visits_.get<ByPerson>().equal_range(key_of(platform, user));
  return std::any_of(first, last, [&](const Visit& visit) {
    return std::ranges::any_of(visit.lookups, shows_it);
  });
}

void Recent::keep(const game::Chat& chat, const std::string& user, game::Memo memo,
                  std::vector<game::Puzzle> looked_up, game::Instant now) {
  Visit visit{key_of(chat.platform, user), key_of(chat.platform, chat.id), now, std::move(memo)};
  for (auto& puzzle : looked_up) visit.lookups.push_back({std::move(puzzle), now});
  if (peers_.may_have_others()) peers_.tell(visits_topic, store::json_codec::encode(visit));
  store(std::move(visit));
}

void Recent::forget(const std::string& platform, const std::string& user) {
  erase(key_of(platform, user));
  peers_.tell(forgotten_topic, std::to_string(key_of(platform, user)));
}

void Recent::store(Visit visit) {
  const game::Instant now = visit.at;
  const std::scoped_lock lock(mutex_);
  if (const auto earlier = visits_.find(std::tuple{visit.person, visit.chat});
      earlier != visits_.end()) {
    weight_ -= weight_of(*earlier);
    auto lookups = std::move(visits_.extract(earlier).value().lookups);
    // Only a full list is pruned, so that a busy person's is seldom moved.
    if (lookups.size() == lookups.capacity())
      std::erase_if(lookups, [&](const Lookup& lookup) { return has_expired(lookup.at, now); });
    std::ranges::move(visit.lookups, std::back_inserter(lookups));
    visit.lookups = std::move(lookups);
  }
  weight_ += weight_of(visit);
  auto& by_age = visits_.get<ByAge>();
  by_age.push_back(std::move(visit));
  while (!by_age.empty() &&
         (weight_ > capacity * (weight_of_a_visit + 1) || has_expired(by_age.front().at, now))) {
    weight_ -= weight_of(by_age.front());
    by_age.pop_front();
  }
}

void Recent::erase(std::uint64_t person) {
  const std::scoped_lock lock(mutex_);
  auto& by_person = visits_.get<ByPerson>();
  for (auto [visit, last] = by_person.equal_range(person); visit != last; ++visit) {
    weight_ -= weight_of(*visit);
    by_person.modify(visit, [](Visit& theirs) { theirs.memo = {}; });
    weight_ += weight_of(*visit);
  }
}

}  // namespace bot24::service
