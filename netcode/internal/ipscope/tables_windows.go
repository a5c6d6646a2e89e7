package ipscope

import (
	"errors"
	"net/netip"
	"unsafe"

	"golang.org/x/sys/windows"
)

func (l *Links) readTables() error { return errors.Join(l.readRoutes(), l.readNeighbours()) }

func (l *Links) readRoutes() error {
	var table *windows.MibIpForwardTable2
	if err := windows.GetIpForwardTable2(windows.AF_UNSPEC, &table); err != nil {
		return err
	}
	defer windows.FreeMibTable(unsafe.Pointer(table))
	for _, route := range table.Rows() {
		l.addGateway(addrOf(&route.NextHop), int(route.InterfaceIndex))
	}
	return nil
}

// neighbourTable is MIB_IPNET_TABLE2, which x/sys/windows lacks.
type neighbourTable struct {
	count, _ uint32
	first    neighbourRow
}

// neighbourRow is MIB_IPNET_ROW2.
type neighbourRow struct {
	address        windows.RawSockaddrInet
	device         uint32
	_              [2]uint32 // the interface's LUID
	hardware       [32]byte
	hardwareLength uint32
	_              [3]uint32 // the state, flags and age
}

func (l *Links) readNeighbours() error {
	var table *neighbourTable
	getTable := windows.NewLazySystemDLL("iphlpapi.dll").NewProc("GetIpNetTable2")
	status, _, _ := getTable.Call(windows.AF_UNSPEC, uintptr(unsafe.Pointer(&table)))
	switch windows.Errno(status) {
	case windows.NO_ERROR:
	case windows.ERROR_NOT_FOUND: // there are none
		return nil
	default:
		return windows.Errno(status)
	}
	defer windows.FreeMibTable(unsafe.Pointer(table))
	for _, row := range unsafe.Slice(&table.first, table.count) {
		l.addNeighbour(addrOf(&row.address), int(row.device), row.hardware[:min(int(row.hardwareLength), len(row.hardware))])
	}
	return nil
}

func addrOf(addr *windows.RawSockaddrInet) netip.Addr {
	switch addr.Family {
	case windows.AF_INET:
		return netip.AddrFrom4((*windows.RawSockaddrInet4)(unsafe.Pointer(addr)).Addr)
	case windows.AF_INET6:
		return netip.AddrFrom16((*windows.RawSockaddrInet6)(unsafe.Pointer(addr)).Addr)
	}
	return netip.Addr{}
}
