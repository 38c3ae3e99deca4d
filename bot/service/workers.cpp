#include "bot/service/workers.hpp"

#include <boost/asio/post.hpp>
#include <thread>

#include "bot/service/bot.hpp"

namespace bot24::service {
namespace {

constexpr int max_jobs = 64;
/// WeChat gives up on an answer after five seconds.
constexpr std::chrono::seconds max_queue_time{3};

}  // namespace

// Half the cores, which leaves the rest for messages.
Workers::Workers() : pool_(std::max(1U, std::thread::hardware_concurrency() / 2)) {}

awaitable<void> Workers::run(std::function<void()> job) {
  return until_done([this, job = std::move(job)](store::Store::Done done) mutable {
    if (++jobs_ > max_jobs) {
      --jobs_;
      return done(std::make_exception_ptr(Busy("too many long searches are waiting")));
    }
    const auto too_late = std::chrono::steady_clock::now() + max_queue_time;
    boost::asio::post(pool_, [this, too_late, job = std::move(job), done = std::move(done)] {
      std::exception_ptr error;
      try {
        if (std::chrono::steady_clock::now() > too_late)
          throw Busy("the wait for a search was too long");
        job();
      } catch (const std::exception&) {
        error = std::current_exception();
      }
      --jobs_;
      done(error);
    });
  });
}

}  // namespace bot24::service
