#include "base/logging.h"

namespace sq {

Q_LOGGING_CATEGORY(lcDelivery, "sidequest.delivery", QtInfoMsg)
Q_LOGGING_CATEGORY(lcDesk, "sidequest.desk", QtInfoMsg)
Q_LOGGING_CATEGORY(lcHandoff, "sidequest.handoff", QtInfoMsg)
Q_LOGGING_CATEGORY(lcQuest, "sidequest.quest", QtInfoMsg)
Q_LOGGING_CATEGORY(lcSession, "sidequest.session", QtInfoMsg)
Q_LOGGING_CATEGORY(lcStore, "sidequest.store", QtInfoMsg)
Q_LOGGING_CATEGORY(lcWatch, "sidequest.watch", QtInfoMsg)

} // namespace sq
