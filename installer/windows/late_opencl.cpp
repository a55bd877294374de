// A PC with no OpenCL driver has no OpenCL.dll, so the programs load it at their first OpenCL call. These hooks into
// that loading make a missing DLL look like one that lists no platforms, which the rest of the program handles.

#include <windows.h>
// delayimp.h needs the types of windows.h.
#include <delayimp.h>

namespace {

constexpr int kPlatformNotFound = -1001;  // CL_PLATFORM_NOT_FOUND_KHR

int listNoPlatforms(unsigned /*capacity*/, void** /*platforms*/, unsigned* count) {
  if (count != nullptr) *count = 0;
  return kPlatformNotFound;
}

FARPROC WINAPI hook(unsigned event, DelayLoadInfo* call) {
  if (event == dliNotePreLoadLibrary) {
    // Not from the current folder, which may be anyone's data.
    HMODULE library = LoadLibraryExA(call->szDll, nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    // The program itself stands in for a missing DLL. It has no OpenCL functions, which leads to the case below.
    return reinterpret_cast<FARPROC>(library != nullptr ? library : GetModuleHandleA(nullptr));
  }
  if (event == dliFailGetProc && lstrcmpA(call->dlp.szProcName, "clGetPlatformIDs") == 0) {
    return reinterpret_cast<FARPROC>(reinterpret_cast<void (*)()>(&listNoPlatforms));
  }
  return nullptr;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the C runtime looks for these names.
PfnDliHook __pfnDliNotifyHook2 = hook;
PfnDliHook __pfnDliFailureHook2 = hook;
// NOLINTEND(readability-identifier-naming)
