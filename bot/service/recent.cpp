#include "bot/service/recent.hpp"

#include <boost/container_hash/hash.hpp>

#include "bot/async/number.hpp"
#include "bot/store/json_codec.hpp"

namespace bot24::service {

/// A visit as the other replicas are told of it.
struct ToldVisit {
  std::uint64_t person = 0;
  std::uint32_t chat = 0;
  bool memo_is_lookup = false;
  game::Instant at;
  game::Memo memo;
  std::vector<Lookup> lookups;
  std::uint64_t message = 0;
};

BOOST_DESCRIBE_STRUCT(Lookup, (), (puzzle, at))
BOOST_DESCRIBE_STRUCT(ToldVisit, (), (person, chat, memo_is_lookup, at, memo, lookups, message))

namespace {

constexpr auto visits_topic = "visits";
constexpr auto forgotten_topic = "forgotten";
/// A weight is about 60 bytes.
constexpr std::size_t weight_of_a_visit = 5;
constexpr std::size_t weight_of_an_exercise = 5;

std::uint64_t key_of(const std::string& platform, const std::string& id) {
  std::size_t key = std::hash<std::string>()(id);
  boost::hash_combine(key, std::hash<std::string>()(platform));
  return key;
}

/// Enough to tell one person's chats apart.
std::uint32_t key_of(const game::Chat& chat) {
  return static_cast<std::uint32_t>(key_of(chat.platform, chat.id));
}

std::uint64_t key_of(const game::Chat& chat, const std::string& message_id) {
  std::size_t key = key_of(chat.platform, chat.id);
  boost::hash_combine(key, std::hash<std::string>()(message_id));
  return key;
}

/// Empty if the memo's hand is no lookup.
std::optional<game::Puzzle> lookup_in_memo(const Visit& visit) {
  return visit.memo_is_lookup ? visit.memo.puzzle() : std::nullopt;
}

void drop_memo(Visit& visit) {
  if (auto puzzle = lookup_in_memo(visit)) visit.lookups.push_back({std::move(*puzzle), visit.at});
  visit.memo = {};
}

/// Whichever way the clock has gone.
bool has_expired(game::Instant then, game::Instant now,
                 game::Duration lifetime = Recent::lookup_lifetime) {
  return std::chrono::abs(now - then) >= lifetime;
}

std::size_t weight_of(const Visit& visit) {
  std::size_t weight = weight_of_a_visit + visit.lookups.size();
  const game::Memo* memo = visit.memo.whole();
  if (memo == nullptr) return weight;
  weight += weight_of_an_exercise * (1 + memo->homework.size());
  const auto weigh = [&](const std::vector<game::Step>& steps) {
    for (const auto& step : steps) weight += game::postfix_of(step).size();
  };
  weigh(memo->work.steps);
  weigh(memo->work.hinted.from);
  for (const auto& task : memo->homework) {
    if (task.wrong_answer) weigh(task.wrong_answer->equations);
  }
  return weight;
}

}  // namespace

Recent::Recent(async::Peers& peers) : peers_(peers) {
  const auto hear_visit = [this](auto /*sender*/, const std::string& news) {
    auto visit = store::json_codec::decode<ToldVisit>(news, "a replica's news");
    if (!visit.memo.exercise || !visit.memo.exercise->fault()) store(std::move(visit));
  };
  const auto hear_forgotten = [this](auto /*sender*/, const std::string& news) {
    erase(parse_number<std::uint64_t>(news).value_or(0));
  };
  peers_.listen(visits_topic, {.on_news = hear_visit, .on_change = [] {}});
  peers_.listen(forgotten_topic, {.on_news = hear_forgotten, .on_change = [] {}});
}

game::Memo Recent::recall(const game::Chat& chat, const std::string& user, game::Instant now) {
  const std::scoped_lock lock(mutex_);
  const auto visit = find(key_of(chat.platform, user), key_of(chat));
  return visit == visits_.end() || has_expired(visit->at, now, game::memo_lifetime)
             ? game::Memo{}
             : visit->memo.unpack();
}

bool Recent::has_looked_up(const std::string& platform, const std::string& user,
                           const game::Puzzle& dealt, game::Instant now) {
  const auto shows_it = [&](const game::Puzzle& puzzle, game::Instant at) {
    return !has_expired(at, now) && game::gives_away(puzzle, dealt);
  };
  const std::scoped_lock lock(mutex_);
  const auto [first, last] = visits_.equal_range(key_of(platform, user));
  return std::any_of(first, last, [&](const Visit& visit) {
    const auto latest = lookup_in_memo(visit);
    return (latest && shows_it(*latest, visit.at)) ||
           std::ranges::any_of(visit.lookups, [&](const Lookup& lookup) {
             return shows_it(lookup.puzzle, lookup.at);
           });
  });
}

void Recent::keep(const game::Chat& chat, const std::string& user, game::Memo memo,
                  std::vector<game::Puzzle> looked_up, game::Instant now,
                  const std::string& message_id) {
  const bool memo_is_lookup = memo.exercise && std::erase(looked_up, memo.exercise->puzzle) > 0;
  ToldVisit visit{key_of(chat.platform, user), key_of(chat), memo_is_lookup, now, std::move(memo)};
  if (!message_id.empty()) visit.message = key_of(chat, message_id);
  for (auto& puzzle : looked_up) visit.lookups.push_back({std::move(puzzle), now});
  if (peers_.may_have_others()) peers_.tell(visits_topic, store::json_codec::encode(visit));
  store(std::move(visit));
}

bool Recent::has_kept(const game::Chat& chat, const std::string& message_id) {
  const auto key = key_of(chat, message_id);
  const std::scoped_lock lock(mutex_);
  return messages_[key % message_slots] == key;
}

void Recent::forget(const std::string& platform, const std::string& user) {
  erase(key_of(platform, user));
  peers_.tell(forgotten_topic, std::to_string(key_of(platform, user)));
}

Recent::Visits::iterator Recent::find(std::uint64_t person, std::uint32_t chat) {
  const auto [first, last] = visits_.equal_range(person);
  const auto visit = std::find_if(first, last, [&](const Visit& one) { return one.chat == chat; });
  return visit == last ? visits_.end() : visit;
}

void Recent::store(ToldVisit told) {
  Visit visit{told.person,
              told.chat,
              told.memo_is_lookup,
              told.at,
              PackedMemo(std::move(told.memo)),
              std::move(told.lookups)};
  const game::Instant now = visit.at;
  const std::scoped_lock lock(mutex_);
  if (told.message != 0) messages_[told.message % message_slots] = told.message;
  if (const auto earlier = find(visit.person, visit.chat); earlier != visits_.end()) {
    weight_ -= weight_of(*earlier);
    Visit last = std::move(visits_.extract(earlier).value());
    // Each further question about a hand renews its lookup.
    if (visit.memo_is_lookup && last.memo.puzzle() == visit.memo.puzzle())
      last.memo_is_lookup = false;
    drop_memo(last);
    auto& lookups = last.lookups;
    // Only a full list is pruned, so that a busy person's is seldom moved.
    if (lookups.size() == lookups.capacity())
      std::erase_if(lookups, [&](const Lookup& lookup) { return has_expired(lookup.at, now); });
    std::ranges::move(visit.lookups, std::back_inserter(lookups));
    visit.lookups = std::move(lookups);
  }
  weight_ += weight_of(visit);
  auto& by_age = visits_.get<1>();
  by_age.push_back(std::move(visit));
  while (!by_age.empty() &&
         (weight_ > capacity * weight_of_a_visit || has_expired(by_age.front().at, now))) {
    weight_ -= weight_of(by_age.front());
    by_age.pop_front();
  }
}

void Recent::erase(std::uint64_t person) {
  const std::scoped_lock lock(mutex_);
  for (auto [visit, last] = visits_.equal_range(person); visit != last; ++visit) {
    weight_ -= weight_of(*visit);
    visits_.modify(visit, drop_memo);
    weight_ += weight_of(*visit);
  }
}

}  // namespace bot24::service
