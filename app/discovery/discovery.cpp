#include "app/discovery/discovery.h"

#include <algorithm>

#include "app/discovery/advice.h"
#include "app/discovery/probe.h"
#include "app/discovery/remembered_listing.h"
#include "core/base/error.h"

namespace framepeak::discovery {

Discovery::~Discovery() {
  if (listing_ && listing_->goodDrivers) qputenv("OCL_ICD_VENDORS", usersVendors_);
}

const DeviceList& Discovery::listOnce(bool mayRemember, const std::stop_token& stop) {
  if (listing_) return listing_->list;
  const QJsonObject remembered = mayRemember ? rememberedListing() : QJsonObject();
  const Listing& listing =
      listing_.emplace(remembered.isEmpty() ? listInChildren(stop) : Listing{listingFrom(remembered)});
  if (listing.goodDrivers) qputenv("OCL_ICD_VENDORS", QFile::encodeName(listing.goodDrivers->path()));
  return listing.list;
}

bool Discovery::listsDiscreteGpu(const std::stop_token& stop) {
  const std::scoped_lock lock(mutex_);
  try {
    return std::ranges::count(listOnce(true, stop).devices, DeviceType::DiscreteGpu, &DeviceInfo::type) > 0;
  } catch (const Error&) {
    throwIfCancelled(stop);
    return false;
  }
}

DeviceList Discovery::discover(SelfTests selfTests, const std::stop_token& stop) {
  const std::scoped_lock lock(mutex_);
  try {
    DeviceList list = listOnce(selfTests != SelfTests::Always, stop);
    testDevices(list.devices, selfTests, stop);
    list.notes << notesOnAbsence(list);
    return list;
  } catch (const Error& error) {
    throwIfCancelled(stop);
    return {.notes = {error.message()}};
  }
}

}  // namespace framepeak::discovery
