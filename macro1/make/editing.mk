# The debugger loads libedit when it meets a terminal, so the build needs only dlopen. A program that
# is linked statically cannot use that, and starting quickly matters more.

ifneq ($(and $(DLOPEN_LIBS),$(or $(PICTURE_LIBS),$(if $(STATIC),,shared))),)
M1_CPPFLAGS += -DM1_HAVE_DLOPEN
$(BUILD)/bin/macro1-sim: PROGRAM_LIBS += $(DLOPEN_LIBS)
endif
