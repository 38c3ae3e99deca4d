#include "bot/store/store.hpp"

#include "bot/async/blocking.hpp"
#include "bot/store/drivers.hpp"

namespace bot24::store {

std::unique_ptr<Store> open(const Options& options) {
  return is_postgres(options.url) ? postgres::open(options) : sqlite::open(options);
}

void transact_and_wait(Store& store, const game::Chat& chat, Store::Work work) {
  async::block_until_done(
      [&](Store::Done done) { store.transact(chat, std::move(work), std::move(done)); });
}

}  // namespace bot24::store
