#include "bot/service/service.hpp"

#include <fmt/format.h>

#include <list>

#include "bot/chat/cards/picture.hpp"
#include "bot/game/zone.hpp"
#include "bot/service/chores.hpp"
#include "bot/service/pipeline.hpp"
#include "bot/service/scheduler.hpp"

namespace bot24::service {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t glanced_standings = 50;
constexpr auto time_to_finish_sends = 1500ms;

class RunningService final : public Service {
 public:
  RunningService(boost::asio::any_io_executor executor, const Settings& settings, Clock clock,
                 std::uint64_t seed)
      : executor_(std::move(executor)),
        store_(store::open(settings.store)),
        context_{chat::Catalogues(settings.wording_folder), settings.rules,
                 clock ? std::move(clock) : [&store = *store_] { return store.now(); }, seed},
        limit_(settings.messages_per_minute),
        pipeline_(*store_, context_, limit_, workers_),
        chores_(*store_, context_, limit_) {}

  RunningService(const RunningService&) = delete;
  RunningService& operator=(const RunningService&) = delete;

  /// The calls that the store still has to run use the other members.
  ~RunningService() override { store_->close(); }

  awaitable<chat::Replies> handle(chat::Message message) override {
    Courier* courier = courier_of(message.chat.platform);
    return pipeline_.handle(std::move(message), courier);
  }

  awaitable<solver::Solutions> solve(solver::Puzzle puzzle) override {
    if (!is_long_search(puzzle)) co_return solver::solve(puzzle);
    solver::Solutions solutions;
    auto finished = workers_.run([&] { solutions = solver::solve(puzzle); });
    co_await std::move(finished);
    co_return solutions;
  }

  awaitable<std::optional<std::string>> picture(solver::Puzzle puzzle) override {
    std::optional<std::string> png;
    try {
      auto finished = workers_.run([&] { png = chat::draw_cards(puzzle.numbers); });
      co_await std::move(finished);
    } catch (const std::exception& error) {
      context_.faults.note(fmt::format("cannot draw the cards: {}", error.what()));
    }
    co_return png;
  }

  awaitable<std::optional<Glance>> glance(game::Chat chat, std::string user) override {
    std::optional<Glance> seen;
    auto committed = transact(*store_, chat, [&](store::Transaction& transaction) {
      const bool is_room = context_.rooms && context_.rooms->is_room(chat);
      if (is_room && !transaction.rooms.has(chat.id)) return;
      seen = {.state = transaction.chats.load(chat),
              .player = transaction.players.load(chat.platform, user),
              .totals = transaction.scores.totals(chat.platform, {user})};
      const auto& zone = game::zone_of(seen->state, context_.rules);
      seen->today = transaction.puzzles.on(game::local_date(now(), zone));
      if (chat.group) seen->board = transaction.scores.top(chat, std::nullopt, glanced_standings);
    });
    co_await std::move(committed);
    co_return seen;
  }

  void host_rooms(RoomPlan plan) override { context_.rooms = std::move(plan); }

  awaitable<bool> enter_room(game::Chat room) override {
    bool exists = false;
    auto committed = transact(*store_, room, [&](store::Transaction& transaction) {
      exists = transaction.rooms.touch(room.id, now());
    });
    co_await std::move(committed);
    co_return exists;
  }

  awaitable<std::string> keep_secret(std::string name, std::string fresh) override {
    std::string kept;
    auto committed = transact(*store_, {}, [&](store::Transaction& transaction) {
      kept = transaction.secrets.keep(name, fresh);
    });
    co_await std::move(committed);
    co_return kept;
  }

  awaitable<void> move_chat(game::Chat chat, std::string new_id) override {
    return transact(*store_, chat, [chat, new_id](store::Transaction& transaction) {
      if (new_id == chat.id) return;
      transaction.chats.move(chat, new_id);
      transaction.scores.move(chat, new_id);
      transaction.players.move_visits(chat, new_id);
      transaction.outbox.move(chat, new_id);
    });
  }

  void add_sender(const std::string& platform, Sender& sender) override {
    couriers_.try_emplace(platform, executor_, *store_, context_, platform, sender);
  }

  void retry_now(const std::string& platform) override {
    if (Courier* courier = courier_of(platform)) courier->retry_now();
  }

  Peers& peers() override { return store_->peers(); }
  game::Instant now() const override { return context_.now(); }
  const chat::Catalogues& catalogues() const override { return context_.catalogues; }

  void start(const std::vector<std::string>& platforms) override {
    platforms_ = platforms;
    context_.metrics.watch(platforms);
    for (const auto& platform : platforms) {
      Courier* courier = courier_of(platform);
      if (courier != nullptr) {
        courier->start();
      } else {
        // It may have had a sender before this start.
        spawn(executor_, transact(*store_, {}, [platform](store::Transaction& transaction) {
                transaction.outbox.hold_all(platform);
              }));
      }
      schedulers_.emplace_back(executor_, *store_, context_, platform, courier).start();
    }
    spawn(executor_, chores_.run());
  }

  awaitable<void> catch_up() override {
    for (auto& scheduler : schedulers_) co_await scheduler.fire_due();
    co_await chores_.prune();
    for (auto& [platform, courier] : couriers_) courier.wake();
  }

  Metrics& metrics() override { return context_.metrics; }

  awaitable<void> check_store() override {
    return transact(*store_, {}, [](store::Transaction& tables) { tables.probe.write(); });
  }

  awaitable<std::vector<store::Backlog>> backlog() override {
    std::vector<store::Backlog> all;
    const store::Store::Work count = [&](store::Transaction& tables) {
      all.clear();
      for (const auto& platform : platforms_) all.push_back(tables.outbox.backlog(platform, now()));
    };
    // A local store reads on the caller's thread, and a long outbox takes a while to count.
    std::exception_ptr failure;
    const auto count_locally = [&] { store_->read(count, [&](auto error) { failure = error; }); };
    auto counted = store_->is_remote() ? read(*store_, count) : workers_.run(count_locally);
    co_await std::move(counted);
    if (failure) std::rethrow_exception(failure);
    co_return all;
  }

  awaitable<void> stop() override {
    chores_.stop();
    for (auto& scheduler : schedulers_) scheduler.stop();
    for (auto& [platform, courier] : couriers_) courier.stop();
    const auto give_up = std::chrono::steady_clock::now() + time_to_finish_sends;
    for (const auto& entry : couriers_) {
      while (!entry.second.is_idle() && std::chrono::steady_clock::now() < give_up) {
        co_await sleep_for(5ms);
      }
    }
  }

 private:
  Courier* courier_of(const std::string& platform) {
    const auto found = couriers_.find(platform);
    return found == couriers_.end() ? nullptr : &found->second;
  }

  boost::asio::any_io_executor executor_;
  std::unique_ptr<store::Store> store_;
  Context context_;
  RateLimit limit_;
  Workers workers_;
  Pipeline pipeline_;
  std::map<std::string, Courier> couriers_;
  std::list<Scheduler> schedulers_;
  Chores chores_;
  std::vector<std::string> platforms_;
};

}  // namespace

std::unique_ptr<Service> Service::create(boost::asio::any_io_executor executor,
                                         const Settings& settings, Clock clock,
                                         std::uint64_t seed) {
  return std::make_unique<RunningService>(std::move(executor), settings, std::move(clock), seed);
}

}  // namespace bot24::service
