<?xml version="1.0" encoding="UTF-8"?>
<tileset name="Cave" tilewidth="8" tileheight="8" objectalignment="bottom">
 <image source="../sheet.png" width="32" height="32"/>
 <tile id="0"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/></objectgroup></tile>
 <tile id="1"><objectgroup><object id="1" x="0" y="8"><polygon points="0,0 8,-8 8,0"/></object></objectgroup></tile>
 <tile id="2">
  <properties><property name="one_way" type="bool" value="true"/></properties>
  <objectgroup><object id="1" x="0" y="0" width="8" height="3"/></objectgroup>
 </tile>
 <tile id="3" type="lava" probability="0.5">
  <animation><frame tileid="3" duration="100"/><frame tileid="7" duration="250"/></animation>
 </tile>
 <wangsets>
  <wangset name="Rock" type="corner">
   <wangcolor name="Rock" color="#808080"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="3" wangid="0,0,0,1,0,0,0,0"/>
  </wangset>
 </wangsets>
</tileset>
